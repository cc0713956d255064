"""What a character brings to a roll, and the ready-made NPCs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from larp.base.tabletop.fields import Choice, Field, Number, Option, Rows, Text, Values, clean
from larp.base.tabletop.illegal import Illegal
from larp.scenes.rules.ripples.kinds import FACULTIES, KIND_OPTIONS, TREATMENTS
from larp.scenes.rules.ripples.rules import Rules

COMMON_SKILLS = (*FACULTIES, *TREATMENTS.values())

STOCK_NPCS: Mapping[str, Values] = {
    "Bystander": {"dice": 5, "harm": "light"},
    "Bandit": {"dice": 6},
    "Veteran guard": {"dice": 7, "physical": 5, "toughness": 5},
    "Sharp-tongued courtier": {"dice": 7, "social": 10, "physical": -5, "kind": "social"},
    "Field surgeon": {"dice": 7, "surgery": 10, "counsel": 5, "harm": "light"},
    "Wandering priest": {"dice": 7, "spiritual": 5, "counsel": 5, "rites": 10, "kind": "spiritual"},
    "Hungry ghost": {"dice": 8, "spiritual": 5, "kind": "spiritual", "damage_bonus": 5},
    "Ogre": {"dice": 6, "social": -5, "harm": "fearsome", "damage_bonus": 10, "toughness": 10},
    "Sword master": {"dice": 10, "physical": 10, "spiritual": 5, "damage_bonus": 5},
}


@dataclass(frozen=True)
class Traits:
    dice: int
    toughness: int
    # Their usual attack.
    kind: str
    harm: str
    damage_bonus: int
    # By name. Those at 0 are left out.
    skills: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, values: Values) -> "Traits":
        skills = {name.capitalize(): values[name] for name in COMMON_SKILLS}
        skills |= {row["name"]: row["bonus"] for row in values["skills"]}
        return cls(
            values["dice"],
            values["toughness"],
            values["kind"],
            values["harm"],
            values["damage_bonus"],
            {name: bonus for name, bonus in sorted(skills.items()) if bonus},
        )

    def skill(self, name: str) -> tuple[str, int]:
        return name, self.skills.get(name, 0)


def harm_of(harm: str, rules: Rules) -> int:
    return {
        "light": rules.light_harm,
        "weapon": rules.weapon_harm,
        "fearsome": rules.fearsome_harm,
    }[harm]


def harm_field(label: str, rules: Rules, default: str) -> Choice:
    harms = ("light", "weapon", "fearsome")
    options = [Option(harm, f"{harm.title()} {harm_of(harm, rules)}") for harm in harms]
    help = "Fists and plain words are light. A trained technique is a weapon."
    return Choice("harm", label, options, default, help=help)


def trait_fields(rules: Rules) -> list[Field]:
    fewest, most = sorted((rules.fewest_dice, rules.most_dice))
    usual = min(max(rules.usual_dice, fewest), most)
    return [
        Number(
            "dice", "Dice", fewest, most, usual, help=f"{fewest} is a bystander, {most} a master."
        ),
        Number(
            "toughness", "Toughness", 0, rules.most_toughness, 0, 5, help="Softens deadly hits."
        ),
        damage_bonus_field(rules, 0),
        *(_skill(kind, f"{kind.title()} skill", "To attack and defend.") for kind in FACULTIES),
        *(
            _skill(name, f"{name.title()} skill", f"To treat {kind} harm.")
            for kind, name in TREATMENTS.items()
        ),
        Choice("kind", "Usual attack", KIND_OPTIONS),
        harm_field("Usual harm", rules, "weapon"),
        Rows(
            "skills",
            "Other skills",
            [Text("name", "Name", is_required=True, longest=40), _skill("bonus", "Bonus", "", 5)],
            "skill",
        ),
    ]


def damage_bonus_field(rules: Rules, default: int, *, is_advanced: bool = False) -> Number:
    most = rules.most_damage_bonus
    return Number(
        "damage_bonus",
        "Damage bonus",
        0,
        most,
        min(default, most),
        5,
        help="Worsens your deadly hits.",
        is_advanced=is_advanced,
    )


def _skill(name: str, label: str, help: str, default: int = 0) -> Number:
    return Number(name, label, -20, 50, default, 5, help=help)


def clean_traits(given: object, rules: Rules) -> dict[str, Any]:
    values = clean(trait_fields(rules), given)
    taken = set(COMMON_SKILLS)
    for row in values["skills"]:
        if row["name"].casefold() in taken:
            raise Illegal.value("skills", f"There is already a skill called {row['name']}.")
        taken.add(row["name"].casefold())
    return values
