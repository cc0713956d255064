"""What a board shows. Callers check who may see a hand, or ask about an action."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any
from unicodedata import normalize

import chess

from dueling import rules
from dueling.rules.drawing import diagram_svg
from dueling.rules.status import Status
from dueling.table.board import Board, Illegal
from dueling.table.move_list import move_list
from dueling.table.shown import revealed_cards
from dueling.table.sides import SIDES
from dueling.table.snapshot import Snapshot, square_names
from dueling.table.stand_ins import legend
from dueling.traditions.descriptions import describe_pawns, describe_tradition
from larp.base.refusals import Invalid, NotFound
from larp.campaign.matches.steps import UNDO, Step

Json = dict[str, Any]


def board_state(game: Board, overview: Json) -> Json:
    """The board and the log, whoever sits at them. `overview` is what `work_out` returned."""
    now, tradition = game.now, game.settings["setup"]["tradition"]
    standing = {action.number for action in game.log.standing}
    summons_in_play = tradition["summoning"] == "play"
    return {
        "id": game.id,
        "number": game.log.number,
        "tradition": tradition["name"],
        "status": now.status,
        "winner": now.winner,
        "is_over": now.is_over,
        "is_summoning": game.setup.cap > 0
        and (now.status == Status.MUSTER or (summons_in_play and not now.is_over)),
        "to_act": now.position["to_act"],
        "situation": game.situation,
        "position": now.position,
        "last_squares": now.last_squares,
        "check_squares": now.check_squares,
        **overview,
        "log": [_log_line(action, standing) for action in game.log.actions],
    }


def pool_state(game: Board, side: str) -> Json:
    return {"pool": game.settings["setup"][side]["pool"], "pool_left": game.now.pool_left[side]}


def work_out(game: Board) -> Json:
    """The costly part of `board_state`, which only a new action changes."""
    return {
        "moves": _moves(game),
        "formulas": revealed_cards(game),
        "stand_ins": legend(game),
        "move_list": move_list(game),
        "tradition_rules": tradition_rules(game.setup.tradition),
    }


def tradition_rules(tradition: rules.Tradition) -> Json:
    return {
        "has_muster": tradition.summoning == "muster",
        "has_salute": tradition.salute,
        "summon_ranks": list(tradition.summon_ranks),
        "words": describe_tradition(tradition),
    }


def past_state(action: Step) -> Json:
    """The board as an action left it."""
    snapshot = Snapshot.from_json(action.effects)
    return snapshot.to_json() | {"number": action.number, "situation": snapshot.situation}


def hand_cards(game: Board, side: str) -> list[Json]:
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
    return sorted(
        cards, key=lambda card: (card["cost"], normalize("NFKD", card["name"]).casefold())
    )


def own_cards(game: Board, sides: Iterable[str]) -> dict[str, Json]:
    """The cards of the viewer's own sides, as the duel froze them."""
    settings = game.settings
    codes = (code for side in sides for code in settings["setup"][side]["grimoire"])
    return {code: settings["cards"][code] for code in codes}


def known_cards(game: Board, sides: Iterable[str]) -> dict[str, Json]:
    """The cards of the pieces that have reached the board, and of those that these sides hold."""
    return revealed_cards(game) | own_cards(game, sides) | _starting_cards(game.setup.tradition)


def card(game: Board, sides: Iterable[str], code: str) -> Json:
    """One of the `known_cards`."""
    cards = known_cards(game, sides)
    if code not in cards:
        raise NotFound("card")
    return dict(cards[code])


def drawn_card(card: Json) -> Json:
    """A card with its movement's words and diagram, for a page that fills in a blank one."""
    return _drawing(card["movement"]) | card


@lru_cache(maxsize=256)
def _drawing(text: str) -> Json:
    movement = rules.Movement.parse(text)
    return {"words": movement.describe(), "diagram": diagram_svg(movement)}


def ask(
    game: Board, after: int, action: str | None = None, position: Mapping[str, object] | None = None
) -> Json:
    """What an action, or a position, would amount to. Nothing is stored."""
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


def _moves(game: Board) -> dict[str, list[str]]:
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


def _starting_cards(tradition: rules.Tradition) -> dict[str, dict[str, str]]:
    pawn = ["Steps forward, and captures diagonally forward.", *describe_pawns(tradition)]
    return {
        "wizard": {
            "name": "Wizard",
            "icon": "wizard",
            "movement": rules.WIZARD_MOVEMENT.text,
            "words": "Steps one square in any direction, and may never be left attacked.",
        },
        "pawn": {
            "name": "Pawn",
            "icon": "pawn",
            "movement": rules.PAWN_MOVEMENT.text,
            "words": " ".join(pawn),
        },
    }


def _log_line(action: Step, standing: set[int]) -> Json:
    can_stand = action.kind != UNDO and not action.is_aside
    played, by = _played_and_by(action.raw_data)
    return {
        "number": action.number,
        "kind": action.kind,
        "action": played,
        "text": action.text,
        "is_aside": action.is_aside,
        "taken_back": can_stand and action.number not in standing,
        "actor": by or action.actor_name,
        "at": action.at,
    }


@lru_cache(maxsize=4096)
def _played_and_by(raw_data: str) -> tuple[str | None, str | None]:
    """What was played, and who acted if no member did. Cached, since each reply has the log."""
    data = json.loads(raw_data)
    return data.get("action"), "The clock" if "flagged" in data else data.get("partner")
