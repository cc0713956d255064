"""What each viewer is told of a duel. Only the hands and `ask` name a hidden formula."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import lru_cache

from dueling.duels import stakes
from dueling.duels.loaded import LoadedBoard, LoadedDuel, proceedings_after
from dueling.duels.models import Duel
from dueling.duels.queries import Json, own_sides, partiality, require_impartial, require_sides
from dueling.duels.terms import describe_terms
from dueling.table import views
from dueling.table.sides import SIDES
from larp.base.refusals import Forbidden, NotFound, Refusal
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.matches.log import Log
from larp.campaign.matches.models import Match


def table(viewer: Viewer, duel: Duel) -> Json:
    return table_of(viewer, LoadedDuel(duel))


def table_of(viewer: Viewer, game: LoadedDuel) -> Json:
    """The duel as anyone standing at the table sees it, and the viewer's part in it."""
    duel, state = game.duel, game.proceedings
    own, may_referee = own_sides(viewer, duel), partiality(viewer, duel.white, duel.black) is None
    return {
        **shared_state(game),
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


def shared_state(game: LoadedBoard) -> Json:
    """`views.board_state`, whose costly part is cached: every screen asks after each move."""
    return views.board_state(game, _worked_out(_Moment.of(game)))


def history(duel: Match) -> list[Json]:
    """The board and the clocks after each action that stands, to step through."""
    steps = []
    for action in Log(duel).standing:
        clock = proceedings_after(action).clock
        steps.append(views.past_state(action) | {"clock": clock and clock.left | {"running": None}})
    return steps


def hand(viewer: Viewer, duel: Duel, side: str) -> list[Json]:
    """One side's grimoire, while the duel runs. Squares are listed only for the side to act."""
    game = LoadedDuel(duel)
    _require_hand(viewer, game, side)
    return views.hand_cards(game, side)


def hand_if_open(viewer: Viewer, game: LoadedDuel, side: str) -> Json | None:
    """A hand to go with the table, or None where `hand` would refuse."""
    try:
        _require_hand(viewer, game, side)
        return {"side": side, "formulas": views.hand_cards(game, side)}
    except Refusal:
        return None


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
    return views.ask(game, after, action, position)


@dataclass(frozen=True)
class _Moment:
    """A game, equal to any other reading of it that ends with the same action."""

    key: tuple[object, ...]
    game: LoadedBoard = field(compare=False)

    @classmethod
    def of(cls, game: LoadedBoard) -> "_Moment":
        newest = game.log.actions[-1]
        return cls((game.id, newest.number, newest.at, newest.raw_effects), game)


@lru_cache(maxsize=32)
def _worked_out(moment: _Moment) -> Json:
    return views.work_out(moment.game)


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
        **views.pool_state(game, side),
        "has_player": character.player_id is not None,
        "can_ask_take_back": game.actions_since_turn_of(side) > 0,
    }
