"""Stress, trauma and plot points: all that lasts from scene to scene."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from larp.base.tabletop.moves import Play
from larp.scenes.rules.cortex.settings import Rules
from larp.scenes.rules.cortex.steps import GONE, PAST, SIZES, change, rating, relieve, step, worsen

FIRST_TRAUMA = 6


@dataclass
class Condition:
    # Dice by type. A type with no die is left out.
    stress: dict[str, int] = field(default_factory=dict)
    trauma: dict[str, int] = field(default_factory=dict)
    plot_points: int = 0
    # Healing by campaign time is counted from these.
    stress_since: datetime | None = None
    trauma_since: datetime | None = None
    is_ended: bool = False

    @property
    def is_out(self) -> bool:
        return self.is_ended or PAST in (*self.stress.values(), *self.trauma.values())

    @property
    def awaits_ending(self) -> bool:
        return PAST in self.trauma.values() and not self.is_ended

    def set_stress(self, kind: str, die: int, at: datetime) -> None:
        if die > self.stress.get(kind, GONE):
            self.stress_since = at
        self.stress = _present({**self.stress, kind: die})

    def set_trauma(self, kind: str, die: int, at: datetime) -> None:
        before = self.trauma.get(kind, GONE)
        # Time heals nothing past d12, so its count starts again on coming back.
        if die > before or before == PAST != die:
            self.trauma_since = at
        self.trauma = _present({**self.trauma, kind: die})

    def rest(self) -> None:
        self.stress = _present(
            {kind: GONE if die == PAST else step(die, -1) for kind, die in self.stress.items()}
        )

    def begin_act(self) -> None:
        self.trauma = _present(
            {kind: die if die == PAST else step(die, -1) for kind, die in self.trauma.items()}
        )


def _present(dice: dict[str, int]) -> dict[str, int]:
    return {kind: die for kind, die in dice.items() if die != GONE}


def take_stress(condition: Condition, name: str, kind: str, effect: int, play: Play) -> None:
    before, trauma = condition.stress.get(kind, GONE), condition.trauma.get(kind, GONE)
    if before == PAST:
        _take_trauma(condition, name, kind, worsen(trauma, effect), play)
        return
    after = worsen(before, effect)
    condition.set_stress(kind, after, play.now.at)
    sums = f"{rating(effect)} on {rating(before)} → {rating(after)}" if before else ""
    if after == PAST:
        play.tell(f"{name} is stressed out by {kind} stress.", sums, tone="bad")
        _take_trauma(condition, name, kind, step(trauma, 1) if trauma else FIRST_TRAUMA, play)
    else:
        play.tell(f"{name} now has {rating(after)} {kind} stress.", sums, tone="bad")


def _take_trauma(condition: Condition, name: str, kind: str, die: int, play: Play) -> None:
    before = condition.trauma.get(kind, GONE)
    condition.set_trauma(kind, die, play.now.at)
    text = f"{name} now has {rating(die)} {kind} trauma."
    if die == PAST:
        text = f"{name}'s {kind} trauma is past d12. It is their end, if the referee confirms it."
    play.tell(text, change(before, die) if before else "", tone="bad")


def treat_stress(condition: Condition, name: str, kind: str, effect: int, play: Play) -> None:
    before = condition.stress[kind]
    after = relieve(before, effect)
    condition.set_stress(kind, after, play.now.at)
    result = "eases" if after else "is gone"
    play.tell(f"{name}'s {kind} stress {result}.", change(before, after), tone="good")


def treat_trauma(condition: Condition, name: str, kind: str, effect: int, play: Play) -> None:
    before = condition.trauma[kind]
    if before != PAST and effect < before:
        sums = f"effect {rating(effect)} is smaller than {rating(before)}"
        play.tell(f"It is not enough to ease {name}'s {kind} trauma.", sums)
        return
    after = step(before, -1)
    condition.set_trauma(kind, after, play.now.at)
    play.tell(f"{name}'s {kind} trauma eases.", change(before, after), tone="good")


def botch_trauma(condition: Condition, name: str, kind: str, play: Play) -> None:
    _take_trauma(condition, name, kind, step(condition.trauma[kind], 1), play)


def heal(condition: Condition, rules: Rules, now: datetime) -> None:
    if condition.is_ended:
        return
    rest, act = timedelta(hours=rules.rest_hours), timedelta(days=rules.act_days)
    stress_since = _catch_up(condition.stress_since, rest, now, condition.rest)
    trauma_since = _catch_up(condition.trauma_since, act, now, condition.begin_act)
    condition.stress_since = stress_since if condition.stress else None
    condition.trauma_since = trauma_since if condition.trauma else None


def unheal(condition: Condition, truly: Condition, falsely: Condition) -> None:
    if truly.stress != falsely.stress:
        condition.stress = _stepped_up(condition.stress, truly.stress, falsely.stress)
        condition.stress_since = truly.stress_since or condition.stress_since
    if truly.trauma != falsely.trauma:
        condition.trauma = _stepped_up(condition.trauma, truly.trauma, falsely.trauma)
        condition.trauma_since = truly.trauma_since or condition.trauma_since


def _stepped_up(
    dice: dict[str, int], truly: dict[str, int], falsely: dict[str, int]
) -> dict[str, int]:
    """The dice with their false steps given back, though none larger than it has been."""
    stepped = dict(dice)
    for kind, true in truly.items():
        die, false = dice.get(kind, GONE), falsely.get(kind, GONE)
        steps = sum(false < size <= true for size in (*SIZES, PAST))
        stepped[kind] = min(step(die, steps), max(die, true))
    return _present(stepped)


def _catch_up(
    since: datetime | None, period: timedelta, now: datetime, mend: Callable[[], None]
) -> datetime | None:
    if since is None or not period or now < since:
        return since
    periods = (now - since) // period
    for _ in range(min(periods, len(SIZES))):
        mend()
    return since + periods * period
