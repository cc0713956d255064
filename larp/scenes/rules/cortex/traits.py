"""What a character is made of, as the rules read it."""

from dataclasses import dataclass

from larp.base.tabletop.fields import Values
from larp.scenes.rules.cortex import steps
from larp.scenes.rules.cortex.settings import Rules

AFFILIATIONS = ("solo", "buddy", "team")
STRESSES = ("physical", "mental", "emotional")
MYTHIC_SPECIALTY = 10

SFX_KINDS = {
    "story": "Story only",
    "area": "Area: hit several targets",
    "die": "Add a d6",
    "boost": "Step up a power of its set",
    "double": "Double a power of its set",
    "effect": "Step up the effect",
}
LIMIT_KINDS = {
    "shutdown": "Shutdown",
    "exposure": "Exposure",
    "backfire": "Backfire",
    "conscious": "Conscious activation",
}


@dataclass(frozen=True)
class Tier:
    # The Legend die, which also rates Fatebonds. Mortals have none.
    legend: int
    # Plot points for letting a distinction or Fatebond hinder.
    earns: int
    dice_in_total: int
    most_extra: int


TIERS = {
    "mortal": Tier(steps.GONE, 1, 2, 99),
    "hero": Tier(8, 1, 2, 1),
    "demigod": Tier(10, 2, 2, 2),
    "god": Tier(12, 2, 3, 2),
}


@dataclass
class Rated:
    name: str
    sides: int


@dataclass
class Sfx:
    name: str
    kind: str


@dataclass
class Limit:
    name: str
    kind: str
    stress: str


@dataclass
class PowerSet:
    name: str
    powers: list[Rated]
    sfx: list[Sfx]
    limits: list[Limit]


@dataclass
class Traits:
    tier_name: str
    affiliations: dict[str, int]
    distinctions: list[str]
    power_sets: list[PowerSet]
    specialties: list[Rated]

    @property
    def tier(self) -> Tier:
        return TIERS[self.tier_name]

    @classmethod
    def read(cls, values: Values, rules: Rules) -> "Traits":
        """Read stored traits. Mythic caps apply, even to those written before they were on."""
        tier_name = values["tier"] if rules.mythic else "mortal"
        tier = TIERS[tier_name]
        names: dict[str, str] = {}
        for row in values["powers"]:
            names.setdefault(row["set"].casefold(), row["set"])
        return cls(
            tier_name,
            {name: steps.read(values[name]) for name in AFFILIATIONS},
            [row["name"] for row in values["distinctions"]],
            [_power_set(name, values, power_cap(name, tier)) for name in names.values()],
            [_rated(row, specialty_cap(tier)) for row in values["specialties"]],
        )


def power_cap(set_name: str, tier: Tier) -> int:
    is_capped = any(word in set_name.casefold() for word in ("heritage", "panoply"))
    return tier.legend if tier.legend and is_capped else steps.SIZES[-1]


def specialty_cap(tier: Tier) -> int:
    return MYTHIC_SPECIALTY if tier.legend else steps.SIZES[-1]


def _rated(row: Values, cap: int) -> Rated:
    return Rated(row["name"], min(steps.read(row["die"]), cap))


def _power_set(name: str, values: Values, cap: int) -> PowerSet:
    def rows(field: str) -> list[Values]:
        return [row for row in values[field] if row["set"].casefold() == name.casefold()]

    return PowerSet(
        name,
        [_rated(row, cap) for row in rows("powers")],
        [Sfx(row["name"], row["kind"]) for row in rows("sfx")],
        [Limit(row["name"], row["kind"], row["stress"]) for row in rows("limits")],
    )
