"""A scene: who is in it, whose turn it is, and which roll is half resolved."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

from larp.scenes.rules.ripples.imbalances import Condition, Draft, Imbalance
from larp.scenes.rules.ripples.rules import Rules
from larp.scenes.rules.ripples.traits import Traits

Standing = Literal["standing", "watching", "yielded", "vanquished"]


@dataclass(frozen=True)
class Ripple:
    kind: str
    attacker: str = ""


@dataclass
class Participant:
    who: str
    name: str
    is_npc: bool
    traits: Traits
    condition: Condition
    track: list[Ripple] = field(default_factory=list)
    standing: Standing = "standing"
    has_left: bool = False
    # Who has yet to narrate their defeat.
    victor: str = ""
    # Whether the victor has asked for their death.
    is_doomed: bool = False
    last_target: str = ""
    # Whether a conflict began while they were away. Not every stored scene records it.
    missed_a_start: bool = field(default=False, compare=False)

    @property
    def is_alive(self) -> bool:
        return not self.condition.is_dead

    @property
    def ripples_by_kind(self) -> Counter[str]:
        return Counter(ripple.kind for ripple in self.track)


@dataclass
class Attempt:
    """A roll that has been described, and waits for the referee to judge the description."""

    kind: str
    who: str
    values: dict[str, Any]


@dataclass
class Blow:
    """An attack that has been rolled. It waits for the defence, and then for a Ripple roll."""

    attacker: str
    target: str
    kind: str
    harm: int
    damage_bonus: int
    total: int
    description: str
    has_landed: bool = False


@dataclass(frozen=True)
class Unworded:
    bearer: Participant
    imbalance: Imbalance
    draft: Draft
    # None when it falls to the referee.
    proposer: Participant | None

    @property
    def key(self) -> str:
        return f"{self.bearer.who}:{self.imbalance.number}"


@dataclass
class State:
    rules: Rules
    # These two are as of the last move.
    scene: str
    game_day: str
    referee_judges: bool = True
    npcs_roll_at_once: bool = True
    # In the order of play.
    people: list[Participant] = field(default_factory=list)
    phase: Literal["free", "conflict", "aftermath"] = "free"
    round: int = 0
    # Those who have yet to act this round. It is the first one's turn.
    to_act: list[str] = field(default_factory=list)
    attempt: Attempt | None = None
    blow: Blow | None = None

    def __getitem__(self, who: str) -> Participant:
        return next(each for each in self.people if each.who == who)

    @property
    def present(self) -> list[Participant]:
        return [each for each in self.people if not each.has_left]

    @property
    def living(self) -> list[Participant]:
        return [each for each in self.present if each.is_alive]

    @property
    def fighting(self) -> list[Participant]:
        return [each for each in self.living if each.standing == "standing"]

    @property
    def rippled(self) -> list[Participant]:
        return [each for each in self.living if each.track]

    @property
    def is_rolling(self) -> bool:
        return self.attempt is not None or self.blow is not None

    @property
    def looks_decided(self) -> bool:
        """Whether players or NPCs alone are left. The rules know no sides, so it is only a hint."""
        took_part = {each.is_npc for each in self.present if each.standing != "watching"}
        return len({each.is_npc for each in self.fighting}) < len(took_part)

    @property
    def unworded(self) -> list[Unworded]:
        players = {each.who: each for each in self.living if not each.is_npc}
        return [
            Unworded(bearer, imbalance, imbalance.draft, players.get(imbalance.attacker))
            for bearer in self.living
            for imbalance in bearer.condition.imbalances
            if imbalance.draft
        ]
