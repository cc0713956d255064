"""The five kinds of chase: how each moves, and when it ends."""

from larp.base.tabletop.moves import Play
from larp.scenes.rules.cortex.state import PURSUERS, QUARRY, Actor, Chase, State, Throw, other_side
from larp.scenes.rules.cortex.steps import GONE, PAST, change, step, worsen

MODES = {
    "track": "Track",
    "live": "Live die",
    "complication": "Complication",
    "asset": "Asset",
    "contest": "Contest",
}
_DIE_NAMES = {
    "complication": {QUARRY: "Cornered", PURSUERS: "Falling behind"},
    "asset": {QUARRY: "Getting away", PURSUERS: "Closing in"},
}


def die_name(chase: Chase, side: str) -> str:
    return _DIE_NAMES[chase.mode][side]


def runners(state: State, chase: Chase, side: str) -> list[Actor]:
    return [actor for actor in state.able if actor.who in chase.sides[side]]


def advance(state: State, chase: Chase, who: str, effect: int, play: Play) -> None:
    """Apply a runner's success."""
    side = chase.side_of(who)
    if chase.mode in _DIE_NAMES:
        _push(state, chase, side, effect, play)
        return
    before = chase.die
    if chase.mode == "track":
        chase.die = step(before, 1 if side == QUARRY else -1)
    elif side == QUARRY:
        chase.die = worsen(before, effect)
    else:
        closed = state.rules.far_close if effect >= before else state.rules.near_close
        chase.die = step(before, -closed)
    moved = "holds" if chase.die == before else "widens" if side == QUARRY else "closes"
    play.tell(f"The gap {moved}.", change(before, chase.die))
    if chase.die in (GONE, PAST):
        finish(state, side, play)


def _push(state: State, chase: Chase, side: str, effect: int, play: Play) -> None:
    owner = side if chase.mode == "asset" else other_side(side)
    before = chase.dice.get(owner, GONE)
    after = chase.dice[owner] = worsen(before, effect)
    moved = "stays as it is" if after == before else "grows"
    play.tell(f"{die_name(chase, owner)} {moved} for the {owner}.", change(before, after))
    if after == PAST:
        finish(state, side, play)


def judge_contest(state: State, chase: Chase, throw: Throw, play: Play) -> None:
    name = state.name(throw.who)
    sums = f"{throw.total} against {chase.mark}" if chase.mark else ""
    if throw.total > chase.mark:
        chase.mark, chase.rolling = throw.total, other_side(chase.rolling)
        play.tell(f"{name} sets the pace: the {chase.rolling} must beat {chase.mark}.", sums)
    else:
        chase.sides[chase.rolling].remove(throw.who)
        play.tell(f"{name} drops out of the chase.", sums, tone="bad")


def finish_if_emptied(state: State, play: Play) -> None:
    for side in (PURSUERS, QUARRY):
        if state.chase and not runners(state, state.chase, side):
            finish(state, other_side(side), play)


def finish(state: State, winner: str, play: Play) -> None:
    state.chase = None
    result = "escapes" if winner == QUARRY else "is caught"
    play.tell(f"The chase is over: the quarry {result}.", tone="heading")
