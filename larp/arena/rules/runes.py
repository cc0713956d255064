from dataclasses import dataclass

from larp.arena.rules.settings import Settings
from larp.base.words import counted


@dataclass(frozen=True)
class Rune:
    key: str
    name: str


RUNES = {
    key: Rune(key, key.title())
    for key in (
        *("edge", "ward", "might", "haste", "reach"),
        *("stone", "mend", "leap", "fury", "fortune"),
    )
}


def effect(key: str, settings: Settings) -> str:
    return {
        "edge": more_dice(settings.edge_dice, "Attack"),
        "ward": more_dice(settings.ward_dice, "Defence"),
        "might": more_dice(settings.might_dice, "Damage"),
        "haste": f"+{settings.haste_cells} Move",
        "reach": f"+{settings.reach_cells} Range",
        "stone": f"Takes {settings.stone_stops} less from each hit",
        "mend": f"Heals {settings.mend_dice}d6 HP",
        "leap": "Passes over enemies and obstacles",
        "fury": f"+{counted(settings.fury_attacks, 'attack')}",
        "fortune": "Its first miss is rolled again",
    }[key]


def more_dice(count: int, kind: str) -> str:
    return f"+{count} {kind} {'die' if count == 1 else 'dice'}"
