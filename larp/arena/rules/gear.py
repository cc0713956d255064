"""What Classic fighters carry."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass

from larp.arena.rules import tables
from larp.arena.rules.cards import damage_text
from larp.arena.rules.runes import more_dice
from larp.arena.rules.settings import Settings
from larp.arena.rules.tables import Column, Columns

FISTS = "fists"


@dataclass(frozen=True)
class Item:
    key: str
    name: str
    # "weapon", "armour" or "shield".
    slot: str
    _: KW_ONLY
    coins: int = 0
    range: int = 0
    motion: int = 0
    damage: int = 0
    rolls_up: bool = False
    two_hands: bool = False
    # Taken off each hit.
    stops: int = 0
    defence: int = 0
    load: int = 0

    @property
    def summary(self) -> str:
        if self.slot == "weapon":
            damage = damage_text(self.damage, self.rolls_up)
            hands = ", two hands" * self.two_hands
            return f"Damage {damage}, Range {self.range}, Motion {self.motion}{hands}"
        if self.slot == "armour":
            return f"Takes {self.stops} less from each hit, load {self.load}"
        return f"{more_dice(self.defence, 'Defence')}, load {self.load}"


ITEMS = (
    Item(FISTS, "Fists", "weapon", range=1, motion=4, damage=1),
    Item("dagger", "Dagger", "weapon", coins=10, range=1, motion=4, damage=1, rolls_up=True),
    Item("short_sword", "Short sword", "weapon", coins=25, range=2, motion=6, damage=2),
    Item("long_sword", "Long sword", "weapon", coins=40, range=3, motion=7, damage=2),
    Item(
        "axe", "Axe", "weapon", coins=70, range=1, motion=9, damage=3, rolls_up=True, two_hands=True
    ),
    Item("spear", "Spear", "weapon", coins=40, range=4, motion=8, damage=2, two_hands=True),
    Item("bow", "Bow", "weapon", coins=60, range=8, motion=9, damage=2, two_hands=True),
    Item("leather", "Leather", "armour", coins=20, stops=1, load=1),
    Item("mail", "Mail", "armour", coins=45, stops=2, load=2),
    Item("plate", "Plate", "armour", coins=80, stops=3, load=3),
    Item("buckler", "Buckler", "shield", coins=25, defence=1, load=1),
    Item("tower_shield", "Tower shield", "shield", coins=50, defence=2, load=3),
)

_COINS, _LOAD = Column("price in coins", 0, 9999), Column("load", 0, 9)
_WEAPON = {"range": tables.RANGE, "motion": Column("Motion", 1, 20), "damage": tables.DAMAGE}
_COLUMNS: Mapping[str, Columns] = {
    "weapon": _WEAPON | {"coins": _COINS},
    "armour": {"stops": Column("damage stopped", 0, 9), "load": _LOAD, "coins": _COINS},
    "shield": {"defence": Column("Defence dice", 0, 4), "load": _LOAD, "coins": _COINS},
}


def columns_of(item: Item) -> Columns:
    """The figures of an item that a campaign may change. Fists are never for sale."""
    return _WEAPON if item.key == FISTS else _COLUMNS[item.slot]


def shop(settings: Settings) -> dict[str, Item]:
    return {item.key: settings.tuned(item, item.key, columns_of(item)) for item in ITEMS}


def in_slot(slot: str, settings: Settings) -> dict[str, Item]:
    return {key: item for key, item in shop(settings).items() if item.slot == slot}


def weapons(settings: Settings) -> dict[str, Item]:
    return in_slot("weapon", settings)
