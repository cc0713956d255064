"""Traits and harm, for the sheet and the printed card."""

from collections.abc import Callable

from larp.base.tabletop.display import Fact, Harm
from larp.base.words import counted
from larp.scenes.rules.mage_blade import healing
from larp.scenes.rules.mage_blade.arenas import ARENAS, Arena
from larp.scenes.rules.mage_blade.condition import (
    PERMANENT,
    PERSISTENT,
    SUBDUING,
    Condition,
    Wound,
    in_order,
)
from larp.scenes.rules.mage_blade.house import House
from larp.scenes.rules.mage_blade.traits import Build, build_from
from larp.scenes.rules.system import Person


def describe(person: Person[Condition]) -> list[Fact]:
    build = build_from(person.traits, House(**person.settings))
    facts = [
        fact
        for arena in ARENAS.values()
        for fact in attribute_facts(build, arena, lambda each: healing.current(person, each))
    ]
    facts += kit_facts(build)
    if person.condition.experience:
        facts.append(Fact("Experience", str(person.condition.experience)))
    return facts


def attribute_facts(build: Build, arena: Arena, current: Callable[[str], int]) -> list[Fact]:
    """A line for each element, which keeps a card short."""

    def one(attribute: str) -> str:
        now, full = current(attribute), build.attributes[attribute]
        return f"{attribute.title()} {now}" + (f"/{full}" if now < full else "")

    groups = {arena.fire: arena.attributes[:3], arena.earth: arena.attributes[3:]}
    return [Fact(element, ", ".join(map(one, group))) for element, group in groups.items()]


def kit_facts(build: Build) -> list[Fact]:
    skills = ", ".join(f"{name} {rank}" for name, rank in sorted(build.skills.items()) if rank)
    facts = [Fact("Skills", skills or "None")]
    for arena in ARENAS.values():
        carried = [each for each in build.weapons if each.arena == arena.key and not each.is_innate]
        if carried:
            text = "; ".join(f"{each.name} ({each.summary})" for each in carried)
            facts.append(Fact(arena.words["weapons"], text))
        if build.protection[arena.key]:
            facts.append(Fact(arena.armour.title(), str(build.protection[arena.key])))
    return facts


def harms(person: Person[Condition]) -> list[Harm]:
    condition = person.condition
    found = [Harm("Dead", "Fatal")] * condition.is_dead
    found += [_harm(person, wound) for wound in condition.wounds]
    found += [Harm(each, "Permanent") for each in condition.maimings]
    if condition.is_broken:
        found.append(Harm("Socially broken", "Lasting", healing="When the referee says so."))
    return found


def _harm(person: Person[Condition], wound: Wound) -> Harm:
    places, arena = in_order(wound.points), ARENAS[wound.arena]
    sign = "" if wound.kind == PERSISTENT else "-"
    effect = ", ".join(f"{wound.label(each)} {sign}{wound.points[each]}" for each in places) + "."
    if wound.kind != PERSISTENT and any(healing.current(person, each) == 0 for each in places):
        effect += f" {arena.words['zero']}"
    if wound.kind == PERMANENT:
        recovery = f"Each point is regained for {House(**person.settings).regain_cost} experience."
    elif wound.kind == SUBDUING:
        recovery = "1 point an hour."
    else:
        recovery = (
            f"1 point a week, and more on a roll of {arena.body.title()} + {arena.first_aid}."
        )
        recovery += f" {counted(wound.rolls_due, 'roll')} due." if wound.rolls_due else ""
    return Harm(wound.name, counted(wound.total, "point"), effect, recovery)
