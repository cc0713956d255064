"""What an import would do. A preview shows a plan, and a commit carries one out."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from larp.base.refusals import Conflict, Refusal


class BadRows(Refusal):
    """`errors` are by row. `more` is for the API's reply."""

    def __init__(self, errors: Mapping[int, list[str]], **more: object) -> None:
        count = len(errors)
        super().__init__(
            "bad_rows",
            f"Nothing was saved: {count:,} {'row needs' if count == 1 else 'rows need'} mending.",
            fields={f"row {number}": reasons for number, reasons in errors.items()},
        )
        self.errors, self._more = errors, more

    def to_json(self) -> dict[str, object]:
        return super().to_json() | self._more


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
class RowChange:
    """What one row adds or changes. Only what differs is filled in."""

    row: int
    name: str
    differences: list[Difference] = field(default_factory=list, kw_only=True)
    warning: str = field(default="", kw_only=True)

    @property
    def is_new(self) -> bool:
        raise NotImplementedError

    @property
    def title(self) -> str:
        return self.name

    @property
    def detail(self) -> str:
        """What tells it from a namesake."""
        raise NotImplementedError

    @property
    def losses(self) -> list[str]:
        return [difference.loss for difference in self.differences if difference.loss]


C = TypeVar("C", bound=RowChange)


@dataclass
class Plan(Generic[C]):
    changes: list[C] = field(default_factory=list)
    unchanged: int = 0
    notices: list[str] = field(default_factory=list)
    errors: dict[int, list[str]] = field(default_factory=dict)

    @property
    def added(self) -> int:
        return sum(change.is_new for change in self.changes)

    @property
    def updated(self) -> int:
        return len(self.changes) - self.added

    @property
    def losing(self) -> list[C]:
        return [change for change in self.changes if change.losses]

    @property
    def has_work(self) -> bool:
        return bool(self.changes)

    @property
    def summary(self) -> str:
        return f"{self.added:,} new, {self.updated:,} changed, {self.unchanged:,} unchanged"

    @cached_property
    def fingerprint(self) -> str:
        """A digest that differs between two plans unless they would do just the same."""
        return hashlib.sha256(repr(self.effects()).encode()).hexdigest()

    def effects(self) -> object:
        return [(each.title, each.detail, each.differences) for each in self.changes]

    def require_no_errors(self) -> None:
        if self.errors:
            raise BadRows(self.errors)

    def require_agreement(self, previewed: str | None, *, allow_losses: bool) -> None:
        """Refuse unless the plan's fingerprint is still `previewed`, the one agreed to."""
        self.require_no_errors()
        if previewed is not None and previewed != self.fingerprint:
            raise Conflict(
                "stale_preview",
                "Nothing was saved: the campaign has changed since that preview. "
                "Check the new one.",
            )
        if self.losing and not allow_losses:
            raise Conflict(
                "losses_unconfirmed",
                "Nothing was saved: this takes something away, and the losses were not confirmed.",
            )
