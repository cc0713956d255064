"""What one duelist does alone, or a referee for them, and the answer to a call."""

from dataclasses import replace

from dueling.duels.access import own_sides, require_impartial, require_sides, speaking_side
from dueling.duels.loaded import PLAY, LoadedDuel
from dueling.duels.models import SIDES, Duel, other
from dueling.duels.proceedings import Call
from dueling.duels.queries import get_duel
from dueling.duels.services.action_log import (
    check_reason,
    record_aside,
    record_result,
    record_step,
    reload,
)
from dueling.rules.status import Status
from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer

CALL, SHARE = "call", "share"
MOST_ASIDES = 12


@writing()
def play(viewer: Viewer, duel: Duel, after: int, action: str) -> Duel:
    """Play an action as typed, or raise Illegal with the reason and its squares."""
    game = reload(viewer, duel)
    sides = require_sides(viewer, game)
    game.log.require_at(after)
    game.require_turn(action, sides)
    played, snapshot = game.try_action(action)
    side, state = game.now.position["to_act"], game.proceedings
    if state.clock and state.clock.running:
        state = state.with_clock(state.clock.adding(side, game.terms.increment_seconds * 1000))
    # A duelist who moves on the site has the site's clocks before them.
    if own_sides(viewer, game.duel):
        state = state.with_clocks_held(False)
    # As in chess, one may offer and then move, and to move is to decline.
    if state.offer and (state.offer.by != side or state.offer.kind == "take_back"):
        state = replace(state, offer=None)
    return record_step(viewer, game, PLAY, {"action": str(played)}, snapshot, state)


@writing()
def resign(viewer: Viewer, duel: Duel, after: int, side: str | None = None) -> Duel:
    game = reload(viewer, duel)
    side = speaking_side(viewer, game, side)
    game.log.require_at(after)
    game.require_running()
    game.require_in_time()
    text = f"{side.capitalize()} resigns."
    return record_result(viewer, game, text, Status.RESIGNATION, other(side))


@writing()
def call_referee(viewer: Viewer, duel: Duel, side: str | None = None, reason: str = "") -> Duel:
    """Call a referee, even to a finished duel. It stops no clock, lest it gain time."""
    game = reload(viewer, duel)
    side = speaking_side(viewer, game, side)
    check_reason(reason)
    if game.proceedings.call:
        raise Conflict("already_called", "A referee has been called already.")
    require_no_pestering(game, side)
    text = f"{side.capitalize()} calls for a referee{f': {reason}' if reason else '.'}"
    state = replace(game.proceedings, call=Call(side, reason))
    return record_aside(viewer, game, CALL, {"side": side, "reason": reason}, text, state)


@writing()
def drop_call(viewer: Viewer, duel: Duel) -> Duel:
    """End the open call: a referee answers it, or whoever made it withdraws it."""
    game = reload(viewer, duel)
    sides, call = require_sides(viewer, game), game.proceedings.call
    if call is None:
        raise Conflict("no_call", "Nobody is calling for a referee.")
    if call.by not in sides:
        raise Forbidden(f"Only {call.by.capitalize()} can withdraw that call.", "not_your_side")
    is_duelist = bool(own_sides(viewer, game.duel))
    text = "The call is withdrawn." if is_duelist else f"{viewer.member} answers the call."
    return record_aside(viewer, game, CALL, {}, text, replace(game.proceedings, call=None))


def call_stamp(duel: Duel) -> int | None:
    """A number that tells the open call from any before or after it."""
    return round(duel.called_at.timestamp() * 1_000_000) if duel.called_at else None


@writing()
def answer_call(viewer: Viewer, duel: Duel, stamp: int) -> Duel:
    """Answer the call that the referee saw, and never one that was made since."""
    duel = get_duel(viewer, duel.uuid)
    require_impartial(viewer, duel.white, duel.black)
    if call_stamp(duel) != stamp:
        raise Conflict("no_call", "That call has been answered or withdrawn already.")
    return drop_call(viewer, duel)


@writing()
def share_device(viewer: Viewer, duel: Duel, on: str | None) -> Duel:
    """Let the player of `on` act for both sides, or with None end that.

    It opens the guest's hand to that device, so only the guest or a referee may begin it.
    """
    game = reload(viewer, duel)
    require_sides(viewer, game)
    game.require_running()
    if on not in (None, *SIDES):
        raise Invalid.field("on", "Choose white, black or nobody.")
    if on == game.proceedings.shared_on:
        return game.duel
    text, data = "Each side plays on its own device.", {"on": on}
    if on:
        if own_sides(viewer, game.duel) == (on,):
            message = f"{game.duel.duelist(other(on))} or a referee must allow that."
            raise Forbidden(message, "not_your_side")
        if game.duel.duelist(on).player_id is None:
            raise Invalid.field("on", "An NPC has no device. A referee plays for them.")
        require_no_pestering(game, other(on))
        text = f"Both sides play on {on.capitalize()}'s device."
        data["side"] = other(on)
    return record_aside(viewer, game, SHARE, data, text, replace(game.proceedings, shared_on=on))


def require_no_pestering(game: LoadedDuel, side: str) -> None:
    """Limit a side's asides in one position, since each is kept and interrupts the other."""
    asides = game.log.actions[game.log.last_change + 1 :]
    if sum(each.data.get("side") == side for each in asides) >= MOST_ASIDES:
        message = f"{side.capitalize()} has asked {MOST_ASIDES} times in this position already."
        raise Conflict("too_many_requests", message)
