"""Counts the rolls that give each total and effect die, when dice are picked for best total.

icepool follows every die to the end, which takes seconds for a dozen of mixed sizes. This stops
as soon as the total is full, because the other dice then matter only by their size.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import comb, prod

from larp.scenes.rules.cortex.steps import SIZES

# A face and a size, in the order in which dice are picked. 1s never are.
_PICKS = [(face, sides) for face in range(12, 1, -1) for sides in SIZES if face <= sides]

# How many dice there are of each size.
Counts = tuple[int, ...]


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
