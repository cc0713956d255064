"""Earning and spending: plot points for players, and doom dice for the referee."""

from collections.abc import Sequence

from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import counted
from larp.scenes.rules.cortex.state import Actor, State
from larp.scenes.rules.cortex.steps import SIZES, written

ANY_DIE = SIZES[0]


def points(count: int) -> str:
    return counted(count, "plot point")


def require_points(actor: Actor, count: int, earned: int = 0) -> None:
    held = actor.condition.plot_points + earned
    if actor.is_npc:
        raise Illegal("no_plot_points", "NPCs have no plot points: the referee spends doom.")
    if count > held:
        raise Illegal("no_plot_points", f"That costs {points(count)}, and {actor.name} has {held}.")


def earn(actor: Actor, count: int, why: str, play: Play) -> None:
    before = actor.condition.plot_points
    actor.condition.plot_points += count
    sums = f"{before} + {count} = {before + count} PP"
    play.tell(f"{actor.name} earns {points(count)} {why}.", sums, tone="good")


def spend(actor: Actor, count: int, why: str, play: Play) -> None:
    require_points(actor, count)
    before = actor.condition.plot_points
    actor.condition.plot_points -= count
    sums = f"{before} - {count} = {before - count} PP"
    play.tell(f"{actor.name} spends {points(count)} {why}.", sums)


def doom_after(doom: Sequence[int], prices: Sequence[int]) -> list[int]:
    """What is left once each price is met by the smallest die that is at least as large."""
    left = sorted(doom)
    for price in sorted(prices, reverse=True):
        die = next((die for die in left if die >= price), None)
        if die is None:
            wanted = "a doom die" if price == ANY_DIE else f"a doom die of d{price} or larger"
            raise Illegal("no_doom", f"That needs {wanted}. Left in the pool: {written(left)}.")
        left.remove(die)
    return left


def set_doom(state: State, doom: Sequence[int], story: str, play: Play) -> None:
    sums = f"doom {written(state.doom)} → {written(doom)}"
    state.doom = sorted(doom)
    play.tell(story, sums)


def spend_doom(state: State, prices: Sequence[int], why: str, play: Play) -> None:
    set_doom(state, doom_after(state.doom, prices), f"The referee spends doom {why}.", play)


def can_keep(state: State, who: str, die: int) -> bool:
    if state.is_referees(who):
        return any(each >= die for each in state.doom)
    return state.actor(who).condition.plot_points > 0


def pay_to_keep(state: State, who: str, dice: Sequence[int], why: str, play: Play) -> None:
    """Pay for extra dice: a plot point each, or a doom die at least as large."""
    if not dice:
        return
    if state.is_referees(who):
        spend_doom(state, dice, why, play)
    else:
        spend(state.actor(who), len(dice), why, play)
