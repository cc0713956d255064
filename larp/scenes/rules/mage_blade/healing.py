"""Recovery as campaign time passes."""

from datetime import datetime, timedelta

from larp.scenes.rules.mage_blade.condition import (
    LETHAL,
    PERSISTENT,
    SUBDUING,
    Condition,
    Wound,
    added,
    in_order,
)
from larp.scenes.rules.system import Person

PERIODS = {SUBDUING: timedelta(hours=1), LETHAL: timedelta(weeks=1), PERSISTENT: timedelta(weeks=1)}
MARGIN_PER_POINT = 2


def current(person: Person[Condition], attribute: str) -> int:
    return max(0, int(person.traits[attribute]) - person.condition.lost(attribute))


def heal(person: Person[Condition]) -> None:
    """Heal one point at a time, as each falls due, so that steps make no difference."""
    if person.condition.is_dead:
        return
    while healing := [each for each in person.condition.wounds if each.kind in PERIODS]:
        wound = min(healing, key=_next_due)
        if _next_due(wound) > person.now.at:
            return
        wound.since = _next_due(wound)
        if wound.kind != SUBDUING:
            wound.rolls_due += 1
        mend(person, wound, 1)


def unheal(person: Person[Condition], truly: Condition, falsely: Condition) -> None:
    condition = person.condition
    for true in truly.wounds:
        false = falsely.find(true.arena, true.kind) or Wound(true.arena, true.kind, true.since)
        places = {**true.points, **false.points}
        healed = {each: true.points.get(each, 0) - false.points.get(each, 0) for each in places}
        condition.hurt(true.arena, true.kind, healed, true.since)
        if any(healed.values()) and (wound := condition.find(true.arena, true.kind)):
            wound.since, wound.mended = min(wound.since, true.since), {}
            wound.rolls_due = max(0, wound.rolls_due + true.rolls_due - false.rolls_due)


def mend(person: Person[Condition], wound: Wound, points: int) -> dict[str, int]:
    """Heal where it is worst, and return where that was."""

    def left(place: str) -> int:
        return -wound.points[place] if wound.kind == PERSISTENT else current(person, place)

    healed: dict[str, int] = {}
    for _ in range(min(points, wound.total)):
        worst = min(in_order(wound.points), key=left)
        person.condition.hurt(wound.arena, wound.kind, {worst: -1}, person.now.at)
        healed = added(healed, {worst: 1})
    wound.mended = added(wound.mended, healed)
    return healed


def _next_due(wound: Wound) -> datetime:
    return wound.since + PERIODS[wound.kind]
