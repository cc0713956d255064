"""What duelists do, or a referee for them, and the answer to a call.

A draw, a take-back, a recess and its end take both duelists, and so begin as offers.
"""

from dataclasses import replace

from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.proceedings import Call, Offer
from dueling.duels.queries import (
    get_duel,
    own_sides,
    require_impartial,
    require_sides,
    speaking_side,
)
from dueling.duels.services.action_log import (
    record_aside,
    record_result,
    record_step,
    record_undo,
    reload,
)
from dueling.rules.status import Status
from dueling.table import changes
from dueling.table.board import Illegal
from dueling.table.changes import check_reason
from dueling.table.sides import SIDES, other
from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer

CALL, SHARE = "call", "share"
MOST_ASIDES = 12

OFFER, ANSWER = "offer", "answer"
OFFERS = {
    "draw": "offers a draw",
    "take_back": "asks to take back their last action",
    "recess": "asks for a recess",
    "resume": "is ready to resume",
}
ANSWERS = ("accept", "decline", "withdraw")


@writing()
def play(viewer: Viewer, duel: Duel, after: int, action: str) -> Duel:
    """Play an action as typed, or raise Illegal with the reason and its squares."""
    return play_on(viewer, reload(viewer, duel), after, action)


def play_on(viewer: Viewer, game: LoadedDuel, after: int, action: str) -> Duel:
    """`play`, on a game that was loaded in the caller's `writing()`. It then shows the action."""
    sides = require_sides(viewer, game)
    game.log.require_at(after)
    change = changes.play(game, action, sides)
    side, state = game.now.position["to_act"], game.proceedings
    if state.clock and state.clock.running:
        state = state.with_clock(state.clock.adding(side, game.terms.increment_seconds * 1000))
    # A duelist who moves on the site has the site's clocks before them.
    if own_sides(viewer, game.duel):
        state = state.with_clocks_held(False)
    # As in chess, one may offer and then move, and to move is to decline.
    if state.offer and (state.offer.by != side or state.offer.kind == "take_back"):
        state = replace(state, offer=None)
    return record_step(viewer, game, *change, state)


@writing()
def resign(viewer: Viewer, duel: Duel, after: int, side: str | None = None) -> Duel:
    game = reload(viewer, duel)
    side = speaking_side(viewer, game, side)
    game.log.require_at(after)
    change = changes.resignation(game, side)
    game.require_in_time()
    return record_step(viewer, game, *change, game.proceedings)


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


@writing()
def make_offer(viewer: Viewer, duel: Duel, after: int, kind: str, side: str | None = None) -> Duel:
    """Make an offer. To offer what the other side has just offered is to accept it."""
    game = reload(viewer, duel)
    side = speaking_side(viewer, game, side)
    game.log.require_at(after)
    _require_possible(game, Offer(kind, side))
    state = game.proceedings
    if state.offer == Offer(kind, other(side)) and kind != "take_back":
        return _accept(viewer, game, Offer(kind, other(side)))
    if state.offer:
        words = f"{state.offer.by.capitalize()} {OFFERS[state.offer.kind]}"
        raise Conflict("offer_open", f"{words}. That must be answered or withdrawn first.")
    require_no_pestering(game, side)
    text, state = f"{side.capitalize()} {OFFERS[kind]}.", replace(state, offer=Offer(kind, side))
    return record_aside(viewer, game, OFFER, {"kind": kind, "side": side}, text, state)


@writing()
def answer_offer(viewer: Viewer, duel: Duel, after: int, answer: str) -> Duel:
    game = reload(viewer, duel)
    sides = require_sides(viewer, game)
    game.log.require_at(after, exactly=True)
    if answer not in ANSWERS:
        raise Invalid.field("answer", f"Choose one of {', '.join(ANSWERS)}.")
    offer = game.proceedings.offer
    if offer is None:
        raise Conflict("no_offer", "There is no offer to answer.")
    side = offer.by if answer == "withdraw" else other(offer.by)
    if side not in sides:
        raise Forbidden(f"Only {side.capitalize()} can {answer} this offer.", "not_your_side")
    if answer == "accept":
        _require_possible(game, offer)
        return _accept(viewer, game, offer)
    text = f"{side.capitalize()} {'withdraws the offer' if answer == 'withdraw' else 'declines'}."
    state = replace(game.proceedings, offer=None)
    return record_aside(viewer, game, ANSWER, {"answer": answer}, text, state)


def _require_possible(game: LoadedDuel, offer: Offer) -> None:
    if offer.kind not in OFFERS:
        raise Invalid.field("kind", f"Choose one of {', '.join(OFFERS)}.")
    game.require_running()
    game.require_in_time()
    if offer.kind == "recess" and game.proceedings.in_recess:
        raise Illegal("in_recess", "The duel is in recess already.")
    if offer.kind == "resume" and not game.proceedings.in_recess:
        raise Conflict("not_in_recess", "The duel is not in recess.")
    if offer.kind == "take_back" and not game.actions_since_turn_of(offer.by):
        raise Conflict("nothing_to_undo", f"{offer.by.capitalize()} has nothing to take back.")


def _accept(viewer: Viewer, game: LoadedDuel, offer: Offer) -> Duel:
    if offer.kind == "draw":
        return record_result(viewer, game, changes.AGREED, Status.AGREEMENT, None)
    if offer.kind == "take_back":
        for _ in range(game.actions_since_turn_of(offer.by)):
            record_undo(viewer, game, rewinding=True)
        return game.duel
    in_recess = offer.kind == "recess"
    text = "Both agree to a recess." if in_recess else "The duel resumes."
    state = replace(game.proceedings, offer=None, in_recess=in_recess)
    return record_aside(viewer, game, ANSWER, {"answer": "accept"}, text, state)
