"""What a sheet holds, the `Build` that the rules read from it, and the ready-made NPCs.

Traits that one of those leaves out take their defaults.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from larp.base.tabletop.fields import (
    Choice,
    Choices,
    Field,
    Flag,
    Number,
    Option,
    Rows,
    Text,
    Values,
    clean,
)
from larp.base.tabletop.illegal import Illegal
from larp.scenes.rules.mage_blade.arenas import ATTRIBUTES, PHYSICAL, SOCIAL, Arena, level_options
from larp.scenes.rules.mage_blade.house import House

# Of an arena's attributes, in order.
_USES = ("attacking", "defending", "staying steady", "dealing damage", "soaking damage", "lasting")
# Those that the rules call for, with what each is used for.
SKILLS = {
    "brawling": ("Brawling", "Striking and parrying bare-handed."),
    "melee": ("Melee", "Striking and parrying with a weapon."),
    "missiles": ("Missiles", "Shooting and throwing."),
    "vigor": ("Vigor", "Dodging, and staying on your feet."),
    "first_aid": ("First Aid", "Tending another's wounds."),
    "rhetoric": ("Rhetoric", "Arguing, taunting and rebutting."),
    "poise": ("Poise", "Deflecting, and keeping your head."),
    "counsel": ("Counsel", "Tending another's social harm."),
}


@dataclass(frozen=True)
class Weapon:
    """A weapon, or in the social arena a piece of evidence."""

    name: str
    arena: str
    rating: int
    level: str
    skill: str
    is_missile: bool = False
    rounds: int = 0
    # Fists and bare words, which cannot be dropped.
    is_innate: bool = False

    @property
    def summary(self) -> str:
        preparing = f", {self.rounds} to prepare" if self.rounds else ""
        return f"rating {self.rating}, {self.level.title()}{preparing}"


@dataclass
class Build:
    attributes: dict[str, int]
    skills: dict[str, int]
    weapons: list[Weapon]
    # By arena: armour, and standing.
    protection: dict[str, int]

    def skill(self, name: str) -> int:
        return next((n for each, n in self.skills.items() if each.casefold() == name.casefold()), 0)


def trait_fields(house: House) -> list[Field]:
    skill = (
        Text("name", "Skill", is_required=True, longest=40),
        Number("rating", "Rating", most=house.most_skill, default=3),
    )
    gear = [Option(each.name.lower(), each.name, help=each.summary) for each in _gear(house)]
    return [
        *(
            Number(
                each,
                each.title(),
                least=1,
                most=house.most_attribute,
                default=5,
                help=f"{arena.element(each)}: {use}.",
            )
            for arena in (PHYSICAL, SOCIAL)
            for each, use in zip(arena.attributes, _USES, strict=True)
        ),
        *(
            Number(key, name, most=house.most_skill, default=2, help=use)
            for key, (name, use) in SKILLS.items()
        ),
        Rows("skills", "Other skills", fields=skill, noun="skill", most=30),
        Choices("gear", "Weapons", options=gear, help="Everyone has their fists."),
        Number("armour", "Armour", most=house.most_armour, default=0),
        Number(
            "standing", "Standing", most=house.most_standing, default=0, help="Armour for words."
        ),
        Rows(
            "weapons",
            "Other weapons",
            fields=weapon_fields(house, PHYSICAL),
            noun="weapon",
            is_advanced=True,
        ),
        Rows(
            "evidence",
            "Evidence",
            fields=weapon_fields(house, SOCIAL),
            noun="piece of evidence",
            help="Weapons for words. Everyone has banter and argument, at rating 0.",
            is_advanced=True,
        ),
    ]


def weapon_fields(house: House, arena: Arena) -> list[Field]:
    levels, most, usual = level_options(), 20, "Melee, or Missiles"
    if arena is SOCIAL:
        most, usual = house.most_evidence, "Rhetoric"
        levels = [
            Option("negligible", "Banter (Negligible)"),
            Option("subduing", "Argument (Subduing)"),
            Option("lethal", "Scandal (Lethal)"),
        ]
    return [
        Text("name", "Name", is_required=True, longest=40),
        Number("rating", "Rating", most=most, default=2),
        Choice("level", "Level", options=levels, default="lethal"),
        Flag("is_missile", f"It is a {arena.words['missile']}"),
        Number("rounds", "Rounds to prepare", most=20, default=0),
        Text("skill", "Skill that it uses", longest=40, help=f"If left empty: {usual}."),
    ]


def clean_traits(given: object, house: House) -> dict[str, Any]:
    traits = clean(trait_fields(house), given)
    skills = [name for name, _ in SKILLS.values()] + [row["name"] for row in traits["skills"]]
    require_distinct("skills", skills)
    names = [each.name for each in _innate(house)] + traits["gear"]
    for field in ("weapons", "evidence"):
        names += [row["name"] for row in traits[field]]
        require_distinct(field, names)
        for row in traits[field]:
            check_weapon(row, skills, field)
    return traits


def check_weapon(row: Values, skills: Iterable[str], field: str) -> None:
    if row["skill"] and row["skill"].casefold() not in map(str.casefold, skills):
        raise Illegal.value(field, f"{row['name']} uses {row['skill']}, not one of their skills.")
    if row["rounds"] and not row["is_missile"]:
        raise Illegal.value(
            field, f"{row['name']} takes no preparing unless it is a missile or an accusation."
        )


def weapon_from(row: Values, arena: Arena) -> Weapon:
    usual = "Rhetoric" if arena is SOCIAL else "Missiles" if row["is_missile"] else "Melee"
    skill = row["skill"] or usual
    return Weapon(
        row["name"], arena.key, row["rating"], row["level"], skill, row["is_missile"], row["rounds"]
    )


def build_from(traits: Values, house: House) -> Build:
    return Build(
        {each: traits[each] for each in ATTRIBUTES},
        {name: traits[key] for key, (name, _) in SKILLS.items()}
        | {row["name"]: row["rating"] for row in traits["skills"]},
        [
            *(each for each in _gear(house) if each.name.lower() in traits["gear"]),
            *(weapon_from(row, PHYSICAL) for row in traits["weapons"]),
            *(weapon_from(row, SOCIAL) for row in traits["evidence"]),
            *_innate(house),
        ],
        {PHYSICAL.key: traits["armour"], SOCIAL.key: traits["standing"]},
    )


def _gear(house: House) -> list[Weapon]:
    key = PHYSICAL.key
    return [
        Weapon("Club", key, house.club_rating, "subduing", "Melee"),
        Weapon("Dagger", key, house.dagger_rating, "lethal", "Melee"),
        Weapon("Sword", key, house.sword_rating, "lethal", "Melee"),
        Weapon("Bow", key, house.bow_rating, "lethal", "Missiles", True, house.bow_rounds),
        Weapon(
            "Crossbow",
            key,
            house.crossbow_rating,
            "lethal",
            "Missiles",
            True,
            house.crossbow_rounds,
        ),
    ]


def _innate(house: House) -> list[Weapon]:
    return [
        Weapon("Fists", PHYSICAL.key, house.fist_rating, "negligible", "Brawling", is_innate=True),
        Weapon("Argument", SOCIAL.key, 0, "subduing", "Rhetoric", is_innate=True),
        Weapon("Banter", SOCIAL.key, 0, "negligible", "Rhetoric", is_innate=True),
    ]


def require_distinct(field: str, names: list[str]) -> None:
    seen = set()
    for name in names:
        if name.casefold() in seen:
            raise Illegal.value(field, f"There is already one called {name}. Give another name.")
        seen.add(name.casefold())


def _npc(physical: tuple[int, ...], social: tuple[int, ...], **rest: Any) -> Values:
    return clean_traits(dict(zip(ATTRIBUTES, physical + social, strict=True)) | rest, House())


STOCK_NPCS: Mapping[str, Values] = {
    "Thug": _npc((4, 3, 2, 5, 3, 3), (2, 2, 2, 4, 2, 2), brawling=4, melee=3, gear=["club"]),
    "Bandit": _npc((5, 4, 3, 4, 3, 3), (3, 3, 3, 3, 3, 3), melee=4, gear=["dagger"]),
    "Archer": _npc((6, 5, 4, 4, 3, 3), (3, 4, 3, 3, 3, 3), missiles=5, gear=["dagger", "bow"]),
    "Town guard": _npc(
        (5, 4, 4, 5, 5, 4), (3, 4, 3, 5, 4, 4), melee=4, gear=["sword", "crossbow"], armour=2
    ),
    "Knight": _npc(
        (7, 6, 5, 7, 6, 6),
        (5, 4, 4, 6, 6, 6),
        melee=6,
        vigor=5,
        gear=["sword"],
        armour=3,
        standing=2,
    ),
    "Wolf": _npc(
        (6, 7, 4, 4, 3, 4),
        (1, 4, 1, 5, 3, 3),
        brawling=5,
        vigor=5,
        rhetoric=0,
        weapons=[{"name": "Fangs", "rating": 2, "skill": "Brawling"}],
    ),
    "Courtier": _npc(
        (4, 4, 5, 3, 3, 3),
        (7, 6, 6, 5, 5, 4),
        rhetoric=5,
        poise=5,
        standing=1,
        evidence=[{"name": "Gossip", "rating": 2, "level": "subduing"}],
    ),
    "Magistrate": _npc(
        (3, 3, 5, 3, 4, 3),
        (6, 6, 7, 7, 6, 6),
        rhetoric=6,
        poise=4,
        standing=3,
        evidence=[{"name": "Sworn testimony", "rating": 3, "is_missile": True, "rounds": 1}],
    ),
}
