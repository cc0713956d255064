"""What takes both duelists: a draw, a take-back, a recess and its end."""

from dataclasses import replace

from dueling.duels.access import require_sides, speaking_side
from dueling.duels.loaded import Illegal, LoadedDuel
from dueling.duels.models import Duel, other
from dueling.duels.proceedings import Offer
from dueling.duels.services.action_log import record_aside, record_result, record_undo, reload
from dueling.duels.services.moves import require_no_pestering
from dueling.rules.status import Status
from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer

OFFER, ANSWER = "offer", "answer"
OFFERS = {
    "draw": "offers a draw",
    "take_back": "asks to take back their last action",
    "recess": "asks for a recess",
    "resume": "is ready to resume",
}
ANSWERS = ("accept", "decline", "withdraw")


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
        return record_result(viewer, game, "Both agree to a draw.", Status.AGREEMENT, None)
    if offer.kind == "take_back":
        for _ in range(game.actions_since_turn_of(offer.by)):
            record_undo(viewer, game, rewinding=True)
        return game.duel
    in_recess = offer.kind == "recess"
    text = "Both agree to a recess." if in_recess else "The duel resumes."
    state = replace(game.proceedings, offer=None, in_recess=in_recess)
    return record_aside(viewer, game, ANSWER, {"answer": "accept"}, text, state)
