"""The odds before a roll. They assume best totals, and nothing spent afterwards."""

from collections.abc import Sequence
from copy import deepcopy

from larp.base.tabletop.display import Chance
from larp.base.tabletop.moves import TABLE
from larp.scenes.rules.cortex import clashes, odds, pools
from larp.scenes.rules.cortex.pools import Pool
from larp.scenes.rules.cortex.state import Aim, Clash, State
from larp.scenes.rules.cortex.steps import EXTRAORDINARY, step


def of_action(state: State, who: str, aim: Aim, targets: Sequence[str], pool: Pool) -> list[Chance]:
    keep, rules = clashes.tier_of(state, who).dice_in_total, state.rules
    state = _once_paid(state, who, pool)
    found = []
    if contest := state.contest:
        event = f"Beats {contest.mark}" if contest.mark else "Sets the pace"
        found.append(Chance(event, odds.reaches(pool.sizes, contest.mark + 1, keep=keep)))
    for target in targets:
        if target == TABLE:
            name, against = "the doom pool", clashes.doom_pool(state, aim).sizes
        else:
            free = clashes.distance_between(state, who, target, aim)
            name = f"{state.name(target)}'s usual pool"
            against = pools.suggested(state, state.actor(target), who, free)
        events = {0: f"Succeeds against {name}", EXTRAORDINARY: "Succeeds by 5 or more"}
        for margin in events if len(targets) == 1 else [0]:
            chance = odds.succeeds(
                pool.sizes,
                against,
                keep=keep,
                against_keep=clashes.tier_of(state, target).dice_in_total,
                ties_win=rules.ties == "action",
                margin=margin,
                ones_fail=rules.ones_fail,
            )
            found.append(Chance(events[margin], chance))
    return [*found, _opportunity(state, pool)]


def of_reaction(state: State, who: str, clash: Clash, pool: Pool) -> list[Chance]:
    total, keep = clash.action.total, clashes.tier_of(state, who).dice_in_total
    ties_win, ones_fail = state.rules.ties == "action", state.rules.ones_fail
    stops = odds.stops(pool.sizes, total, keep=keep, ties_win=ties_win, ones_fail=ones_fail)
    return [Chance(f"Stops a total of {total}", stops), _opportunity(state, pool)]


def _once_paid(state: State, who: str, pool: Pool) -> State:
    """The state as the reaction will find it, once own stress in the pool has stepped up."""
    if pool.own_stress:
        state = deepcopy(state)
        stress = state.actor(who).condition.stress
        stress[pool.own_stress] = step(stress[pool.own_stress], 1)
    return state


def _opportunity(state: State, pool: Pool) -> Chance:
    automatic = pool.automatic_ones * state.rules.fated_one
    return Chance("Shows a 1", odds.shows_a_one(pool.sizes, automatic))
