"""Whoever acts picks who goes next, until all have acted."""

from larp.base.tabletop.moves import TABLE, Play
from larp.scenes.rules.cortex import chases, limits
from larp.scenes.rules.cortex.state import Actor, State


def yet_to_act(state: State) -> list[Actor]:
    return [actor for actor in state.able if not actor.has_acted]


def begin_turn(state: State, actor: Actor, play: Play) -> None:
    state.turn, state.has_begun = actor.who, True
    play.tell(f"It is {actor.name}'s turn.")
    if actor.last_turn < state.round:
        actor.last_turn = state.round
        limits.suffer_exposure(state, actor, play)


def end_turn(state: State) -> None:
    state.actor(state.turn).has_acted = True
    state.chooser, state.turn = state.turn, ""


def settle(state: State, play: Play) -> None:
    """After any change, move play on to the next point at which someone has a choice."""
    while not state.is_over:
        _drop_what_lapsed(state, play)
        if state.clash:
            return
        chases.finish_if_emptied(state, play)
        if state.contest:
            return
        waiting = yet_to_act(state)
        if state.turn:
            if state.actor(state.turn) in state.able:
                return
            end_turn(state)
        elif not waiting and any(actor.has_acted for actor in state.actors):
            _end_round(state, play)
        elif len(waiting) == 1 and state.has_begun:
            begin_turn(state, waiting[0], play)
        else:
            return


def _drop_what_lapsed(state: State, play: Play) -> None:
    able = {actor.who for actor in state.able} | {TABLE}
    here = {actor.who for actor in state.present if not actor.condition.is_ended} | {TABLE}
    for actor in state.present:
        for hold in [each for each in actor.complications if each.holder not in able]:
            actor.complications.remove(hold)
            play.tell(f"{state.name(hold.holder)} loses hold of {actor.name}.")
        actor.may_story_act &= actor.is_out
    if state.chooser not in able:
        state.chooser = TABLE
    state.ones = {who: count for who, count in state.ones.items() if count and who in here}
    state.counters = {
        who: each for who, each in state.counters.items() if who in able and each.against in here
    }
    if pressure := state.pressure:
        possible = limits.triggers(state.actor(pressure.who)).values()
        if pressure.who not in here or pressure.trigger not in possible:
            state.pressure = None


def _end_round(state: State, play: Play) -> None:
    for actor in state.present:
        # Those who are out get no turn, but the sun still shines on them.
        if actor.is_out and actor.last_turn < state.round:
            limits.suffer_exposure(state, actor, play)
    for obstacle in [each for each in state.obstacles if each.last_round <= state.round]:
        state.obstacles.remove(obstacle)
        play.tell(f"Time runs out on {obstacle.name}: {obstacle.consequence}", tone="bad")
    for actor in state.actors:
        actor.has_acted = False
    state.round += 1
    play.tell(f"Round {state.round}", tone="heading")
