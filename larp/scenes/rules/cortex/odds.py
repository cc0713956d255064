"""Exact odds for Cortex. A pool is a list of die sizes, and both sides pick for best total.

1s are set aside, so a roll of nothing else totals 0. `ties_win` gives ties to the action, and
`ones_fail` makes an action of all 1s fail whatever the reaction.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from math import comb, prod

from larp.base.tabletop.distributions import (
    Distribution,
    at_least,
    count_rolls,
    gather,
    require_at_most,
)
from larp.base.tabletop.illegal import Illegal
from larp.scenes.rules.cortex.steps import EXTRAORDINARY, SIZES, is_blunted, rollable, step

MOST_DICE = 20
MOST_KEPT = 6

Pool = Sequence[int]

# A face and a size, in the order in which dice are picked. 1s never are.
_PICKS = [(face, sides) for face in range(12, 1, -1) for sides in SIZES if face <= sides]

# How many dice there are of each size.
Counts = tuple[int, ...]


def totals(pool: Pool, keep: int = 2) -> Distribution:
    return gather(_ways(pool, keep).items(), prod(pool))


def stops(
    pool: Pool, total: int, *, keep: int = 2, ties_win: bool = True, ones_fail: bool = True
) -> Fraction:
    """The chance that a reaction stops an action whose total is locked."""
    return at_least(totals(pool, keep), total + ties_win if total or not ones_fail else 0)


def succeeds(
    pool: Pool,
    against: Pool,
    *,
    keep: int = 2,
    against_keep: int = 2,
    ties_win: bool = True,
    margin: int = 0,
    ones_fail: bool = True,
) -> Fraction:
    found = margins(pool, against, keep=keep, against_keep=against_keep, ones_fail=ones_fail)
    return at_least(found, least_margin(ties_win, margin))


def margins(
    pool: Pool, against: Pool, *, keep: int = 2, against_keep: int = 2, ones_fail: bool = True
) -> Distribution:
    """The odds of each margin, leaving out an action that fails for being all 1s."""
    actions, reactions = _ways(pool, keep).items(), _ways(against, against_keep).items()
    return gather(
        (
            (total - reaction, ways * reaction_ways)
            for total, ways in actions
            if total or not ones_fail
            for reaction, reaction_ways in reactions
        ),
        prod(pool) * prod(against),
    )


def reaches(pool: Pool, total: int, *, effect: int = 4, keep: int = 2) -> Fraction:
    """The chance of at least that total, with an effect die of at least that size."""
    picks = _picks(pool, keep).items()
    return Fraction(sum(ways for (t, e), ways in picks if t >= total and e >= effect), prod(pool))


def effects(pool: Pool, keep: int = 2) -> Distribution:
    picks = _picks(pool, keep).items()
    return gather(((effect, ways) for (_, effect), ways in picks), prod(pool))


def final_effects(
    pool: Pool,
    against: Pool,
    *,
    keep: int = 2,
    against_keep: int = 2,
    ties_win: bool = True,
    ones_fail: bool = True,
    net_steps: bool = True,
    overwhelm: bool = True,
) -> Distribution:
    """The effect of each success, once the margin and the reaction's effect die have stepped it.

    Without `net_steps`, the effect dice are compared only after the steps up. Without
    `overwhelm`, an effect stops at d12.
    """

    @cache
    def stepped(effect: int, up: int, answer: int) -> int:
        sides = step(effect, up - is_blunted(effect, up, answer, net_steps=net_steps))
        return sides if overwhelm else rollable(sides)

    actions, reactions = _picks(pool, keep).items(), _picks(against, against_keep).items()
    least = least_margin(ties_win, 0)
    return gather(
        (
            (stepped(effect, (total - reaction) // EXTRAORDINARY, answer), ways * reaction_ways)
            for (total, effect), ways in actions
            for (reaction, answer), reaction_ways in reactions
            if (total or not ones_fail) and total - reaction >= least
        ),
        prod(pool) * prod(against),
    )


def opportunities(pool: Pool, automatic: int = 0) -> Distribution:
    """How many 1s show. An automatic 1 is counted here, and is no part of the pool."""
    require_at_most(MOST_DICE, len(pool), "dice in a pool")
    dice = [[1] + [0] * (sides - 1) for sides in pool]
    counted = count_rolls(dice, automatic, lambda ones, face, count: ones + face * count)
    return gather(counted.items(), prod(pool))


def shows_a_one(pool: Pool, automatic: int = 0) -> Fraction:
    return Fraction(1) if automatic else 1 - Fraction(prod(s - 1 for s in pool), prod(pool))


def all_ones(pool: Pool) -> Fraction:
    return Fraction(1, prod(pool))


def _picks(pool: Pool, keep: int) -> Mapping[tuple[int, int], int]:
    require_at_most(MOST_DICE, len(pool), "dice in a pool")
    keep = min(keep, len(pool))
    require_at_most(MOST_KEPT, keep, "dice in a total")
    if strange := set(pool) - set(SIZES):
        raise Illegal("invalid", f"Cortex has d4, d6, d8, d10 and d12, but no d{min(strange)}.")
    return count_picks(tuple(pool.count(sides) for sides in SIZES), keep)


def _ways(pool: Pool, keep: int) -> Counter[int]:
    """The ways to each total. Whole numbers multiply far faster than fractions."""
    found: Counter[int] = Counter()
    for (total, _), ways in _picks(pool, keep).items():
        found[total] += ways
    return found


def least_margin(ties_win: bool, margin: int) -> int:
    return max(margin, 0 if ties_win else 1)


@lru_cache(maxsize=256)
def count_picks(pool: Counts, keep: int) -> Mapping[tuple[int, int], int]:
    """The number of rolls, by total and size of effect die."""
    found: Counter[tuple[int, int]] = Counter()
    # By the dice that are not yet picked: the ways to each total so far.
    unfilled: dict[Counts, Counter[int]] = {pool: Counter({0: 1})}
    for face, sides in _PICKS:
        slot = SIZES.index(sides)
        after: dict[Counts, Counter[int]] = defaultdict(Counter)
        for left, totals in unfilled.items():
            room = keep - (sum(pool) - sum(left))
            for showing in range(left[slot] + 1):
                rest = (*left[:slot], left[slot] - showing, *left[slot + 1 :])
                choices = comb(left[slot], showing)
                if showing < room:
                    still = after[rest]
                    for total, ways in totals.items():
                        still[total + showing * face] += ways * choices
                    continue
                for effect, endings in _effects(rest, face, sides, has_spare=showing > room):
                    for total, ways in totals.items():
                        found[total + room * face, effect] += ways * choices * endings
        unfilled = after
    # Every die that is left shows a 1.
    for totals in unfilled.values():
        found.update({(total, SIZES[0]): ways for total, ways in totals.items()})
    return dict(found)


def _effects(rest: Counts, face: int, last: int, *, has_spare: bool) -> Iterator[tuple[int, int]]:
    """The ways to each effect die, once a die of size `last` showing `face` fills the total."""
    # The others come later in the order, so only a larger die can show the same face.
    ways = [
        min(sides, face if sides > last else face - 1) ** count
        for sides, count in zip(SIZES, rest, strict=True)
    ]
    smaller = 0
    for slot, effect in enumerate(SIZES):
        if has_spare and effect < last:
            continue
        # No larger effect means that every larger die shows a 1.
        up_to = prod(ways[: slot + 1])
        if up_to > smaller:
            yield effect, up_to - smaller
        smaller = up_to
