"""Blows and words follow the same rules, with twin attributes and their own names for things."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from larp.base.tabletop.fields import Option

LEVELS = ("negligible", "subduing", "lethal", "critical")


@dataclass(frozen=True)
class Location:
    key: str
    label: str
    part: Literal["vital", "arm", "leg"]


@dataclass(frozen=True)
class Arena:
    """Blows or words. Its fields have the physical names, and hold this arena's twin of each."""

    key: str
    dexterity: str
    agility: str
    wits: str
    strength: str
    body: str
    endurance: str
    fire: str
    earth: str
    vigor: str
    first_aid: str
    battle_skills: tuple[str, ...]
    armour: str
    # The first is the default.
    locations: tuple[Location, ...]
    words: Mapping[str, str]

    @property
    def fire_attributes(self) -> tuple[str, ...]:
        return self.dexterity, self.agility, self.wits

    @property
    def attributes(self) -> tuple[str, ...]:
        return *self.fire_attributes, self.strength, self.body, self.endurance

    def element(self, attribute: str) -> str:
        return self.fire if attribute in self.fire_attributes else self.earth

    def location(self, key: str) -> Location:
        return next(each for each in self.locations if each.key == key)


PHYSICAL = Arena(
    "physical",
    *("dexterity", "agility", "wits", "strength", "body", "endurance"),
    fire="Fire",
    earth="Earth",
    vigor="Vigor",
    first_aid="First Aid",
    battle_skills=("Brawling", "Melee", "Missiles"),
    armour="armour",
    locations=(
        Location("body", "body", "vital"),
        Location("head", "head", "vital"),
        Location("right_arm", "right arm", "arm"),
        Location("left_arm", "left arm", "arm"),
        Location("right_hand", "right hand", "arm"),
        Location("left_hand", "left hand", "arm"),
        Location("right_leg", "right leg", "leg"),
        Location("left_leg", "left leg", "leg"),
    ),
    words={
        "parry": "Parry",
        "dodge": "Dodge",
        "counter": "Counter",
        "evade": "Evade and close",
        "move": "Move",
        "strikes": "strikes at",
        "fires": "shoots at",
        "weapons": "Weapons",
        "missile": "missile",
        "prone": "prone",
        "zero": "An attribute at 0 incapacitates.",
        "clear": "out of reach",
        "severed": "severed",
        "arm": "an arm or hand",
        "leg": "a leg",
        "trip": "Trip",
        "disarm": "Disarm",
        "body_stun": "Body stun",
        "head_stun": "Head stun",
        "finish": "Finishing strike",
    },
)
SOCIAL = Arena(
    "social",
    *("charisma", "intuition", "intellect", "presence", "composure", "willpower"),
    fire="Air",
    earth="Water",
    vigor="Poise",
    first_aid="Counsel",
    battle_skills=("Rhetoric",),
    armour="standing",
    locations=(
        Location("name", "good name", "vital"),
        Location("judgement", "judgement", "vital"),
        Location("sources", "sources", "arm"),
        Location("position", "position", "leg"),
    ),
    words={
        "parry": "Rebut",
        "dodge": "Deflect",
        "counter": "Retort",
        "evade": "Deflect and press",
        "move": "Withdraw",
        "strikes": "argues against",
        "fires": "accuses",
        "weapons": "Evidence",
        "missile": "prepared accusation",
        "prone": "wrong-footed",
        "zero": "An attribute at 0 concedes the point.",
        "clear": "out of the argument",
        "severed": "ruined",
        "arm": "their sources",
        "leg": "their position",
        "trip": "Wrong-foot",
        "disarm": "Discredit",
        "body_stun": "Fluster",
        "head_stun": "Dumbfound",
        "finish": "Last word",
    },
)
ARENAS = {arena.key: arena for arena in (PHYSICAL, SOCIAL)}
ATTRIBUTES = (*PHYSICAL.attributes, *SOCIAL.attributes)


def arena_of(attribute: str) -> Arena:
    return PHYSICAL if attribute in PHYSICAL.attributes else SOCIAL


def attribute_options() -> list[Option]:
    return [Option(each, each.title(), group=arena_of(each).element(each)) for each in ATTRIBUTES]


def level_options() -> list[Option]:
    return [Option(level, level.title()) for level in LEVELS]
