"""All that a battle knows of a fighter. It is frozen there, so later changes cannot reach it."""

from dataclasses import dataclass

from larp.base.tabletop.display import Fact


@dataclass(frozen=True, kw_only=True)
class Card:
    name: str
    # A Bogle's type, or a Classic fighter's race.
    kind: str
    # Such as "Level 2 Thump" or "Dwarf Soldier".
    title: str
    # The type that a Bogle is drawn as.
    look: str = ""
    level: int = 1
    points: int = 1
    hp: int
    # Cells for a Bogle, and movement points for a Classic fighter.
    move: int
    init: int
    attack: int
    defence: int
    range: int
    damage: int
    rolls_up: bool = False
    # Only Classic fighters have these.
    armour: int = 0
    attack_cost: int = 0
    calling: str = ""
    con: int = 0
    dex: int = 0
    gear: tuple[str, ...] = ()
    # Names its entry in a collection. A ready-made fighter has none.
    ref: str = ""

    @property
    def is_classic(self) -> bool:
        return bool(self.calling)

    @property
    def damage_text(self) -> str:
        return damage_text(self.damage, self.rolls_up)


def damage_text(dice: int, rolls_up: bool) -> str:
    return f"{dice}d6{'!' * rolls_up}"


def facts(card: Card) -> list[Fact]:
    figures: dict[str, int | str] = {
        "HP": card.hp,
        "MP" if card.is_classic else "Move": card.move,
        "Init": card.init,
        "Attack": card.attack,
        "Defence": card.defence,
        "Range": card.range,
        "Damage": card.damage_text,
    }
    if card.is_classic:
        figures |= {"Attack cost": card.attack_cost, "Armour": card.armour}
    return [Fact(label, str(figure)) for label, figure in figures.items()]
