"""What an import would do. A preview shows a plan, and a commit carries one out."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

from larp.characters.models import Character
from larp.core.refusals import Refusal
from larp.grimoire.models import Formula


@dataclass(frozen=True)
class Difference:
    column: str
    old: str
    new: str
    # What would be lost by it, in words.
    loss: str = ""

    @property
    def is_loss(self) -> bool:
        return bool(self.loss)


@dataclass
class Change:
    """A character to add or to change. Only what differs is filled in."""

    row: int
    name: str
    player: str
    # None for a new one.
    character: Character | None
    differences: list[Difference] = field(default_factory=list)
    # By pool: the total of a new character, or how far an old one's moves.
    amounts: dict[str, int] = field(default_factory=dict)
    granted: list[Formula] = field(default_factory=list)
    withdrawn: list[Formula] = field(default_factory=list)
    warning: str = ""

    @property
    def is_new(self) -> bool:
        return self.character is None

    @property
    def losses(self) -> list[str]:
        return [difference.loss for difference in self.differences if difference.loss]


@dataclass
class Plan:
    changes: list[Change] = field(default_factory=list)
    unchanged: int = 0
    # By `match_key`, the names of those that the campaign does not have yet.
    new_players: dict[str, str] = field(default_factory=dict)
    new_cabals: dict[str, str] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    errors: dict[int, list[str]] = field(default_factory=dict)

    @property
    def added(self) -> int:
        return sum(change.is_new for change in self.changes)

    @property
    def updated(self) -> int:
        return len(self.changes) - self.added

    @property
    def losing(self) -> list[Change]:
        return [change for change in self.changes if change.losses]

    @property
    def summary(self) -> str:
        return f"{self.added:,} new, {self.updated:,} changed, {self.unchanged:,} unchanged"

    @cached_property
    def fingerprint(self) -> str:
        """Differs between two plans unless they would do just the same."""
        shown = [
            (each.name, each.player, each.character and each.character.uuid, each.differences)
            for each in self.changes
        ]
        return hashlib.sha256(repr([shown, self.new_players, self.new_cabals]).encode()).hexdigest()

    def require_no_errors(self) -> None:
        if count := len(self.errors):
            raise Refusal(
                "bad_rows",
                f"Nothing was saved: {count:,} {'row needs' if count == 1 else 'rows need'} "
                "mending.",
                fields={f"row {number}": errors for number, errors in self.errors.items()},
            )
