"""Exact odds of hitting, and of damage."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import comb

from larp.base.tabletop.distributions import Distribution, count_totals, gather, require_at_most

MOST_DICE = 16
MOST_ROLL_UPS = 4


def _ways(roll_ups: int) -> dict[int, int]:
    """How often one die ends on each value, out of 6 ** (roll_ups + 1)."""
    require_at_most(MOST_ROLL_UPS, roll_ups, "roll-ups")
    ways = {
        6 * sixes + face: 6 ** (roll_ups - sixes)
        for sixes in range(roll_ups + 1)
        for face in range(1, 6)
    }
    return ways | {6 * (roll_ups + 1): 1}


@lru_cache(maxsize=1024)
def hits(attack: int, defence: int, roll_ups: int = 2, *, fortune: bool = False) -> Fraction:
    """The chance of a hit. With `fortune`, a miss is rolled once more.

    Values are dealt from the highest down. The attack wins at the first of which it has more.
    icepool's `leximax` agrees, but is over a hundred times slower on large pools, and every
    target on a page needs this.
    """
    if fortune:
        return 1 - (1 - hits(attack, defence, roll_ups)) ** 2
    require_at_most(MOST_DICE, max(attack, defence), "dice a side")
    die = _ways(roll_ups)
    lower = sides = sum(die.values())
    # By the dice that each side has been dealt: the ways to be level so far.
    level, wins = Counter({0: 1}), 0
    for _, weight in sorted(die.items(), reverse=True):
        lower -= weight
        before, level = level, Counter()
        for dealt, ways in before.items():
            mine, theirs = attack - dealt, defence - dealt
            for i in range(mine + 1):
                for j in range(min(i, theirs) + 1):
                    dealings = ways * comb(mine, i) * comb(theirs, j) * weight ** (i + j)
                    if i == j:
                        level[dealt + i] += dealings
                    else:
                        wins += dealings * lower ** (mine - i + theirs - j)

    return Fraction(wins, sides ** (attack + defence))


@lru_cache(maxsize=256)
def damage(dice: int, roll_ups: int = 0, stopped: int = 0, least: int = 1) -> Distribution:
    """What a hit deals, after armour or Stone has `stopped` some."""
    require_at_most(MOST_DICE, dice, "dice")
    totals = count_totals(_ways(roll_ups), dice)
    dealt = ((max(least, total - stopped), ways) for total, ways in totals.items())
    return gather(dealt, sum(totals.values()))
