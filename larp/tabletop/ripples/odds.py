"""Exact odds for Ripples and Imbalances. The highest value is always taken."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from larp.tabletop.counting import Distribution, at_least, count_rolls, gather, require_at_most

MOST_DICE = 30
DEADLY_MARGIN = 10
WORST_AGGRAVATION = 49


class Treatment(NamedTuple):
    """By result minus difficulty: +10 or more, 0 to +9, -1 to -9, and -10 or worse."""

    great: Fraction
    good: Fraction
    poor: Fraction
    awful: Fraction

    @property
    def succeeds(self) -> Fraction:
        return self.great + self.good


@cache
def values(dice: int) -> Distribution:
    require_at_most(MOST_DICE, dice, "dice")
    return gather(count_rolls([range(10)] * dice, 0, _best_set).items(), 10**dice)


def _best_set(best: int, face: int, count: int) -> int:
    return max(best, 10 * count + face) if count else best


def reaches(dice: int, difficulty: int, modifier: int = 0) -> Fraction:
    return at_least(values(dice), difficulty - modifier)


def beats(dice: int, value: int, modifier: int = 0, *, margin: int = 1) -> Fraction:
    """Against a value that is already rolled."""
    return reaches(dice, value + margin, modifier)


def margins(dice: int, defence_dice: int, modifier: int = 0) -> Distribution:
    """`modifier` is the attacker's modifiers less the defender's."""
    require_at_most(MOST_DICE, max(dice, defence_dice), "dice")
    defences = _ways(defence_dice)
    return gather(
        (
            (attack + modifier - defence, ways * defence_ways)
            for attack, ways in _ways(dice)
            for defence, defence_ways in defences
        ),
        10 ** (dice + defence_dice),
    )


def _ways(dice: int) -> list[tuple[int, int]]:
    """Whole numbers multiply far faster than fractions."""
    return [(value, int(chance * 10**dice)) for value, chance in values(dice).items()]


def hits(dice: int, defence_dice: int, modifier: int = 0, *, margin: int = 1) -> Fraction:
    return at_least(margins(dice, defence_dice, modifier), margin)


def deadly_hits(dice: int, defence_dice: int, modifier: int = 0) -> Fraction:
    return hits(dice, defence_dice, modifier, margin=DEADLY_MARGIN)


def aggravations(
    ripples: int,
    *,
    deadly: bool = False,
    bonus: int = 0,
    toughness: int = 0,
    held: int | None = None,
    defence_dice: int = 0,
) -> Distribution:
    """After a deadly hit's Ripple roll, or else after the aftermath.

    `held` is the aggravation already held in that kind. `defence_dice` defend an aftermath.
    """

    def after(rolled: int) -> int:
        result = max(10, rolled + bonus - toughness) if deadly else max(0, rolled)
        if held is not None:
            result = max(result, held + 5) if result >= 10 else held
        return min(result, WORST_AGGRAVATION)

    if defence_dice and not deadly:
        # (value - 10) - (defence - 10)
        rolled = margins(ripples, defence_dice)
    else:
        rolled = {value - 10: chance for value, chance in values(ripples).items()}
    return gather((after(each), chance) for each, chance in rolled.items())


def ranks(
    ripples: int,
    *,
    deadly: bool = False,
    bonus: int = 0,
    toughness: int = 0,
    held: int | None = None,
    defence_dice: int = 0,
) -> Distribution:
    found = aggravations(
        ripples,
        deadly=deadly,
        bonus=bonus,
        toughness=toughness,
        held=held,
        defence_dice=defence_dice,
    )
    return gather((aggravation // 10, chance) for aggravation, chance in found.items())


def medicine(dice: int, aggravation: int, modifier: int = 0) -> Treatment:
    great, good, poor = (reaches(dice, aggravation + 10 + by, modifier) for by in (10, 0, -9))
    return Treatment(great, good - great, poor - good, 1 - poor)
