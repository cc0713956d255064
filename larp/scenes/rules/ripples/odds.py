"""Exact odds for Ripples and Imbalances. The highest value is always taken."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from larp.base.tabletop.distributions import (
    Distribution,
    at_least,
    count_rolls,
    gather,
    require_at_most,
)
from larp.scenes.rules.ripples.kinds import rank_of
from larp.scenes.rules.ripples.rules import Rules

MOST_DICE = 30
_USUAL = Rules()


class Treatment(NamedTuple):
    """Success by a wide margin and by a narrow one, then failure by a narrow and a wide one."""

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


def margins(dice: int, defence_dice: int, modifier: int = 0) -> Distribution:
    """The odds of each margin. `modifier` is the attacker's modifiers less the defender's."""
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
    """The ways to each value. Whole numbers multiply far faster than fractions."""
    return [(value, int(chance * 10**dice)) for value, chance in values(dice).items()]


def hits(dice: int, defence_dice: int, modifier: int = 0, *, margin: int = 1) -> Fraction:
    return at_least(margins(dice, defence_dice, modifier), margin)


def aggravations(
    ripples: int,
    rules: Rules = _USUAL,
    *,
    deadly: bool = False,
    bonus: int = 0,
    toughness: int = 0,
    held: int = 0,
    defence_dice: int = 0,
) -> Distribution:
    """The odds of each aggravation, after a deadly hit's Ripple roll or the aftermath.

    `held` is the aggravation already held in that kind. `defence_dice` defend an aftermath.
    """
    old = 0 if rules.piling_conditions else held
    defence_dice = 0 if deadly else defence_dice

    def after(value: int) -> int:
        if deadly:
            result = value - rules.ripple_discount + bonus - toughness
            result = max(result, rules.deadly_aggravation)
        else:
            result = value - rules.aftermath_discount + rules.defence_discount * (defence_dice > 0)
        if not rank_of(result):
            return old or max(result, 0)
        worsened = max(result, old + rules.worsening) if old else result
        return max(old, min(worsened, rules.most_aggravation))

    return gather((after(each), chance) for each, chance in margins(ripples, defence_dice).items())


def ranks(of: Distribution) -> Distribution:
    """The odds of each rank, from a distribution of aggravations."""
    return gather((rank_of(aggravation), chance) for aggravation, chance in of.items())


def medicine(dice: int, aggravation: int, modifier: int = 0, rules: Rules = _USUAL) -> Treatment:
    need, wide = aggravation + rules.medicine_difficulty, rules.medicine_margin
    great, good, poor = (reaches(dice, need + by, modifier) for by in (wide, 0, 1 - wide))
    return Treatment(great, good - great, poor - good, 1 - poor)
