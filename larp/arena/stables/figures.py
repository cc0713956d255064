"""A card's figures as a stable shows them, and how they differ from another card's."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from larp.arena.rules.cards import Card


@dataclass(frozen=True)
class Figure:
    label: str
    text: str


@dataclass(frozen=True)
class Change:
    label: str
    before: str
    after: str
    is_better: bool


@dataclass(frozen=True)
class _Measure:
    label: str
    attribute: str
    # Higher is better. By default it is the figure itself.
    worth: Callable[[Card], Any] | None = None

    def text(self, card: Card) -> str:
        return str(getattr(card, self.attribute))

    def improves(self, before: Card, after: Card) -> bool:
        worth = self.worth or attrgetter(self.attribute)
        return bool(worth(after) > worth(before))


_HP, _INIT = _Measure("HP", "hp"), _Measure("Init", "init")
_BLOWS = (
    _Measure("Attack", "attack"),
    _Measure("Defence", "defence"),
    _Measure("Range", "range"),
    _Measure("Damage", "damage_text", attrgetter("damage", "rolls_up")),
)
_BOGLE = (_HP, _Measure("Move", "move"), _INIT, *_BLOWS)
_CLASSIC = (
    *(
        _HP,
        _Measure("MP", "move"),
        _Measure("Attack cost", "attack_cost", lambda c: -c.attack_cost),
    ),
    *(_INIT, *_BLOWS, _Measure("Armour", "armour")),
)


def figures_of(card: Card) -> list[Figure]:
    return [Figure(each.label, each.text(card)) for each in _measures(card)]


def changes_between(before: Card, after: Card) -> list[Change]:
    return [
        Change(each.label, each.text(before), each.text(after), each.improves(before, after))
        for each in _measures(before)
        if each.text(before) != each.text(after)
    ]


def _measures(card: Card) -> tuple[_Measure, ...]:
    return _CLASSIC if card.is_classic else _BOGLE
