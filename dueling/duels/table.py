"""What each viewer is told of a duel. Only `hand`, `own_cards` and `ask` name a hidden formula."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from functools import lru_cache

import chess

from dueling import rules
from dueling.duels import stakes
from dueling.duels.loaded import Illegal, LoadedBoard, LoadedDuel, proceedings_after
from dueling.duels.models import SIDES, Duel
from dueling.duels.queries import (
    Json,
    own_sides,
    partiality,
    require_impartial,
    require_sides,
    revealed_cards,
)
from dueling.duels.snapshot import Snapshot, square_names
from dueling.duels.stand_ins import legend
from dueling.duels.terms import describe_terms
from dueling.rules.status import Status
from larp.base.names import sort_key
from larp.base.refusals import Forbidden, Invalid, NotFound
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.matches.log import Log
from larp.campaign.matches.models import Action, Match
from larp.campaign.matches.steps import Step


def table(viewer: Viewer, duel: Duel) -> Json:
    return table_of(viewer, LoadedDuel(duel))


def table_of(viewer: Viewer, game: LoadedDuel) -> Json:
    """The duel as anyone standing at the table sees it, and the viewer's part in it."""
    duel, state = game.duel, game.proceedings
    own, may_referee = own_sides(viewer, duel), partiality(viewer, duel.white, duel.black) is None
    return {
        **board_state(game),
        **{side: _seat(game, side) for side in SIDES},
        "terms": describe_terms(viewer, game.terms),
        "is_ranked": duel.is_ranked,
        "stake": stakes.describe(game),
        "clock": state.clock and state.clock.left | {"running": state.clock.running},
        "clocks_held": state.clocks_held,
        "in_recess": state.in_recess,
        "offer": state.offer and asdict(state.offer),
        "call": state.call and asdict(state.call),
        "shared_on": state.shared_on,
        "can_take_back": game.log.can_undo,
        "may_referee": may_referee,
        "own_sides": list(own),
        "acts_for": list(SIDES if may_referee or state.shared_on in own else own),
    }


def board_state(game: LoadedBoard) -> Json:
    """The board and the log, whoever sits at them."""
    now, tradition = game.now, game.settings["setup"]["tradition"]
    standing = {action.number for action in game.log.standing}
    summons_in_play = tradition["summoning"] == "play"
    return {
        "id": str(game.log.match.uuid),
        "number": game.log.number,
        "tradition": tradition["name"],
        "status": now.status,
        "winner": now.winner,
        "is_over": now.is_over,
        "is_summoning": game.setup.cap > 0
        and (now.status == Status.MUSTER or (summons_in_play and not now.is_over)),
        "to_act": now.position["to_act"],
        "situation": "In recess." if game.proceedings.in_recess else now.situation,
        "position": now.position,
        "last_squares": now.last_squares,
        "check_squares": now.check_squares,
        **_worked_out(_Moment.of(game)),
        "log": [_log_line(action, standing) for action in game.log.actions],
    }


def pool_state(game: LoadedBoard, side: str) -> Json:
    return {"pool": game.settings["setup"][side]["pool"], "pool_left": game.now.pool_left[side]}


def history(duel: Match) -> list[Json]:
    """The board after each action that stands, to step through."""
    steps = []
    for action in Log(duel).standing:
        snapshot, clock = Snapshot.from_json(action.effects), proceedings_after(action).clock
        extras = {"number": action.number, "clock": clock and clock.left | {"running": None}}
        steps.append(snapshot.to_json() | extras | {"situation": snapshot.situation})
    return steps


def hand(viewer: Viewer, duel: Duel, side: str) -> list[Json]:
    """One side's grimoire, while the duel runs. Squares are listed only for the side to act."""
    game = LoadedDuel(duel)
    _require_hand(viewer, game, side)
    return hand_cards(game, side)


def hand_cards(game: LoadedBoard, side: str) -> list[Json]:
    """The cards in a side's hand, for callers that have checked the right to it."""
    game.require_running()
    board, color = game.resume(), SIDES[side]
    duelist, cast = game.setup.duelist(color), game.now.position["cast"][side]
    legal = board.legal_actions() if color == board.to_act else []
    summons = [action for action in legal if isinstance(action, rules.Summon)]
    to_any = game.setup.tradition.promotion == "grimoire"
    cards = []
    for code, formula in duelist.grimoire.items():
        refusal = board.summon_refusal(code, color)
        cards.append(
            game.settings["cards"][code]
            | {
                "words": formula.movement.describe(),
                "squares": sorted(square_names(s.square for s in summons if s.code == code)),
                "refusal": refusal and f"{refusal.message}.",
                "copies_left": max(0, formula.limit - cast.get(code, 0)),
                "is_promotion": code not in duelist.banned and (to_any or code in cast),
            }
        )
    return sorted(cards, key=lambda card: (card["cost"], sort_key(card["name"])))


def own_cards(game: LoadedBoard, sides: Iterable[str]) -> dict[str, Json]:
    """The cards of the viewer's own sides, as the duel froze them."""
    settings = game.settings
    codes = (code for side in sides for code in settings["setup"][side]["grimoire"])
    return {code: settings["cards"][code] for code in codes}


def ask(
    viewer: Viewer,
    duel: Duel,
    after: int,
    action: str | None = None,
    position: Mapping[str, object] | None = None,
) -> Json:
    """What an action, or a position, would amount to. Nothing is stored."""
    require_impartial(viewer, duel.white, duel.black)
    game = LoadedDuel(duel)
    game.log.require_at(after)
    try:
        if action is not None and position is None:
            _, result = game.try_action(action)
        elif position is not None and action is None:
            result = game.try_position(position)
        else:
            raise Invalid.field("action", "Ask about either an action or a position.")
    except Illegal as refusal:
        return {"refusal": refusal.to_json()}
    return {
        "refusal": None,
        "text": result.text,
        "status": result.status,
        "check": bool(result.check_squares),
        "situation": result.situation,
        "pool_left": result.pool_left,
        "warnings": game.overspending(result),
        "squares": result.last_squares or result.check_squares,
    }


@dataclass(frozen=True)
class _Moment:
    """A game, equal to any other reading of it that ends with the same action."""

    key: tuple[object, ...]
    game: LoadedBoard = field(compare=False)

    @classmethod
    def of(cls, game: LoadedBoard) -> "_Moment":
        newest = game.log.actions[-1]
        return cls((game.log.match.uuid, newest.number, newest.at, newest.raw_effects), game)


@lru_cache(maxsize=32)
def _worked_out(moment: _Moment) -> Json:
    """The moves, cards and stand-ins, cached since every screen asks after each move."""
    game = moment.game
    return {"moves": _moves(game), "formulas": revealed_cards(game), "stand_ins": legend(game)}


def _moves(game: LoadedBoard) -> dict[str, list[str]]:
    try:
        board = game.resume()
    except Illegal:
        # A corrected rule forbids the stored position. It still shows, and can be set right.
        return {}
    return {
        chess.square_name(square): square_names(targets)
        for color in chess.COLORS
        for square, targets in board.moves_of(color).items()
    }


def _require_hand(viewer: Viewer, game: LoadedDuel, side: str) -> None:
    sides, own = require_sides(viewer, game), own_sides(viewer, game.duel)
    if side not in SIDES:
        raise NotFound("side")
    if side not in sides:
        raise Forbidden("Your opponent's grimoire is secret.", "not_your_side")
    # On a shared device, the guest has it in their hands only on their own turn.
    is_guests_turn = side == game.now.position["to_act"] and not game.proceedings.in_recess
    if own and side not in own and not is_guests_turn:
        raise Forbidden(f"{side.capitalize()}'s hand opens on their turn.", "not_your_side")


def _seat(game: LoadedDuel, side: str) -> Json:
    character = game.duel.duelist(side)
    return {
        "character": str(character.uuid),
        "name": character.name,
        **pool_state(game, side),
        "has_player": character.player_id is not None,
        "can_ask_take_back": game.actions_since_turn_of(side) > 0,
    }


def _log_line(action: Step, standing: set[int]) -> Json:
    can_stand = action.kind != Action.UNDO and not action.is_aside
    return {
        "number": action.number,
        "kind": action.kind,
        "action": action.data.get("action"),
        "text": action.text,
        "is_aside": action.is_aside,
        "taken_back": can_stand and action.number not in standing,
        "actor": "The clock"
        if "flagged" in action.data
        else action.data.get("partner", action.actor_name),
        "at": action.at,
    }
