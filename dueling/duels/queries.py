"""What each viewer is told of a duel. Only `hand` and `ask` can name a hidden formula."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

import chess
from django.db.models import QuerySet

from dueling import rules
from dueling.duels.access import partiality, require_impartial
from dueling.duels.game import Game, Illegal
from dueling.duels.models import Duel
from dueling.duels.seating import possible_pools
from dueling.duels.snapshot import square_names
from dueling.rules.status import IN_PROGRESS
from larp.campaigns.days import current_day
from larp.campaigns.models import Campaign
from larp.campaigns.viewer import Viewer
from larp.characters.models import Character
from larp.characters.queries import active_characters
from larp.core.refusals import Invalid, NotFound
from larp.ledger.balances import balances_of_all

SIDES = {"white": chess.WHITE, "black": chess.BLACK}
Json = dict[str, Any]


def visible_duels(viewer: Viewer, *, running: bool | None = None) -> QuerySet[Duel]:
    return campaign_duels(viewer.campaign, running=running)


def campaign_duels(campaign: Campaign, *, running: bool | None = None) -> QuerySet[Duel]:
    duels = Duel.objects.filter(campaign=campaign).select_related("white", "black")
    if running is not None:
        duels = (duels.filter if running else duels.exclude)(status__in=IN_PROGRESS)
    return duels.defer("settings")


def get_duel(viewer: Viewer, duel_id: UUID) -> Duel:
    duel = visible_duels(viewer).defer(None).filter(uuid=duel_id).first()
    if duel is None:
        raise NotFound("duel")
    return duel


def possible_duelists(viewer: Viewer) -> dict[Character, dict[str, int]]:
    """Every active character, with the pools that they could duel with. Pools are public."""
    characters = list(active_characters(viewer).select_related("player"))
    balances = balances_of_all(characters, current_day(viewer.campaign))
    rate = viewer.campaign.mana_rate
    return {each: possible_pools(each, balances[each.pk], rate) for each in characters}


def table(viewer: Viewer, duel: Duel) -> Json:
    """The duel as anyone standing at the table sees it."""
    game = Game(duel)
    now, standing = game.now, {action.number for action in game.log.standing}
    seats = {
        side: {
            "character": str(character.uuid),
            "name": character.name,
            "pool": duel.settings["setup"][side]["pool"],
            "pool_left": now.pool_left[side],
        }
        for side, character in (("white", duel.white), ("black", duel.black))
    }
    summons_in_play = duel.settings["setup"]["tradition"]["summoning"] == "play"
    return seats | {
        "id": str(duel.uuid),
        "number": game.log.number,
        "tradition": duel.tradition,
        "status": now.status,
        "winner": now.winner,
        "is_over": now.is_over,
        "is_summoning": now.status == "muster" or (summons_in_play and not now.is_over),
        "to_act": now.position["to_act"],
        "situation": now.situation,
        "position": now.position,
        "last_squares": now.last_squares,
        "check_squares": now.check_squares,
        "moves": _moves(game),
        "formulas": revealed_cards(game),
        "log": [
            {
                "number": action.number,
                "kind": action.kind,
                "action": action.data.get("action"),
                "text": action.effects["text"],
                "taken_back": action.kind != action.UNDO and action.number not in standing,
                "actor": action.actor.name,
                "at": action.at,
            }
            for action in game.log.actions
        ],
        "can_take_back": game.log.can_undo,
        "may_referee": partiality(viewer, duel.white, duel.black) is None,
    }


def revealed_cards(game: Game) -> dict[str, Json]:
    """The cards of all that has stood on the board, even if it was taken back."""
    seen: set[str] = set()
    for action in game.log.actions:
        if position := action.effects.get("position"):
            seen.update(piece.partition(" ")[2] for piece in position["pieces"].values())
            seen.update(*position["cast"].values())
    return {code: card for code, card in game.duel.settings["cards"].items() if code in seen}


def hand(viewer: Viewer, duel: Duel, side: str) -> list[Json]:
    """One side's grimoire, while the duel runs. Squares are listed only for the side to act."""
    require_impartial(viewer, duel.white, duel.black)
    if side not in SIDES:
        raise NotFound("side")
    game, color = Game(duel), SIDES[side]
    game.require_running()
    board = game.resume()
    legal = board.legal_actions() if color == board.to_act else []
    summons = [action for action in legal if isinstance(action, rules.Summon)]
    cards = []
    for code, formula in game.setup.duelist(color).grimoire.items():
        refusal = board.summon_refusal(code, color)
        cards.append(
            duel.settings["cards"][code]
            | {
                "words": formula.movement.describe(),
                "squares": sorted(square_names(s.square for s in summons if s.code == code)),
                "refusal": refusal and f"{refusal.message}.",
            }
        )
    return sorted(cards, key=lambda card: (card["cost"], card["name"]))


def ask(
    viewer: Viewer,
    duel: Duel,
    after: int,
    action: str | None = None,
    position: Mapping[str, object] | None = None,
) -> Json:
    """What an action, or a position, would amount to. Nothing is stored."""
    require_impartial(viewer, duel.white, duel.black)
    game = Game(duel)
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


def _moves(game: Game) -> dict[str, list[str]]:
    try:
        board = game.resume()
    except Illegal:
        # A corrected rule forbids the stored position. It still shows, and can be set right.
        return {}
    return {
        chess.square_name(square): square_names(board.moves_from(square))
        for square in board.position.pieces
    }
