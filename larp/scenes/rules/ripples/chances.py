"""Odds under a campaign's own numbers. Past the size that can be counted, there are none."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod

from larp.base.tabletop.display import Chance
from larp.base.tabletop.distributions import Distribution, at_most
from larp.scenes.rules.ripples import odds
from larp.scenes.rules.ripples.imbalances import aggravation_after
from larp.scenes.rules.ripples.kinds import RANKS, rank_of
from larp.scenes.rules.ripples.rules import Rules
from larp.scenes.rules.ripples.state import Participant


def outcomes(rolled: Distribution, outcome: Callable[[int], str]) -> list[Chance]:
    """The chance of each possible outcome, from the lowest roll's to the highest's."""
    found: dict[str, Fraction] = defaultdict(Fraction)
    for value, chance in rolled.items():
        found[outcome(value)] += chance
    return [Chance(event, chance) for event, chance in found.items()]


def imbalance_chances(
    bearer: Participant, kind: str, rules: Rules, result: Callable[[int], int], defence: int = 0
) -> list[Chance]:
    """The odds of each Imbalance. `result` makes aggravation of the Ripples less `defence`."""
    if len(bearer.track) > odds.MOST_DICE:
        return []
    held = bearer.condition.worsened_by(kind, rules)

    def outcome(value: int) -> str:
        if not rank_of(result(value)):
            return "No new harm" if bearer.condition.imbalances else "No Imbalance"
        rank = rank_of(aggravation_after(result(value), held, rules))
        if held is None:
            return f"{RANKS[rank]} {kind} Imbalance"
        return (
            f"{held.name} {'worsens but stays' if rank == held.rank else 'becomes'} {RANKS[rank]}"
        )

    return outcomes(odds.margins(len(bearer.track), defence), outcome)


def order_chances(people: Sequence[Participant]) -> list[Chance]:
    pools = tuple(sorted(each.traits.dice for each in people))
    highest = {dice: _highest(dice, pools) for dice in set(pools)}
    tie = 1 - sum((highest[dice] for dice in pools), Fraction())
    return [
        *(Chance(f"{each.name} is first outright", highest[each.traits.dice]) for each in people),
        Chance("A tie for first, rolled again", tie),
    ]


@lru_cache(maxsize=256)
def _highest(dice: int, pools: tuple[int, ...]) -> Fraction:
    rivals = {each: pools.count(each) - (each == dice) for each in pools}
    return sum(
        (
            chance * prod(at_most(odds.values(each), value - 1) ** n for each, n in rivals.items())
            for value, chance in odds.values(dice).items()
        ),
        Fraction(),
    )
