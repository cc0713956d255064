"""What a score sheet would say of each action that stands, and which pieces have been taken."""

from collections import Counter
from itertools import pairwise
from typing import Any

from dueling import rules
from dueling.rules.piece import PAWN
from dueling.table.board import Board
from dueling.table.kinds import PLAY, POSITION
from dueling.table.sides import SIDES
from larp.campaign.matches.steps import Step

Json = dict[str, Any]


def move_list(game: Board) -> list[Json]:
    """A row for each play and each correction that stands, oldest first.

    A play has its `side`, its `short` notation, `is_muster` and the piece that it `captured`.
    A correction has `missing`: every piece that is taken to have been captured by then.
    """
    known = game.known_plays
    rows: list[Json] = []
    for before, step in pairwise(game.log.standing):
        if step.kind == PLAY:
            key = before.raw_effects, step.raw_data
            if key not in known:
                known[key] = _play(game, before, step)
            rows.append({"number": step.number} | known[key])
        elif step.kind == POSITION:
            rows.append({"number": step.number, "missing": _missing(game, step)})
    return rows


def _play(game: Board, before: Step, step: Step) -> Json:
    position, action = before.effects["position"], step.data["action"]
    side = position["to_act"]
    try:
        board = rules.Duel(game.setup, rules.Position.from_json(position))
        short = board.san(board.parse_action(action))
    except rules.Refusal:
        # A rule has been corrected since it was played.
        short = action
    gone = Counter(position["pieces"].values()) - _on_board(step)
    return {
        "side": side,
        "short": short,
        "is_muster": bool(position["muster"]),
        "captured": next((piece for piece in gone if not piece.startswith(side)), None),
    }


def _missing(game: Board, step: Step) -> list[str]:
    """Whatever started or was cast, and is gone. A summon too many was once a pawn."""
    standing, missing = _on_board(step), Counter[str]()
    start = game.settings["setup"]["tradition"]["start"].values()
    for side in SIDES:
        cast = step.effects["position"]["cast"][side]
        fielded = Counter(piece for piece in start if piece.startswith(side))
        fielded.update({f"{side} {code}": times for code, times in cast.items()})
        promoted = sum(n for piece, n in (standing - fielded).items() if piece.startswith(side))
        missing += fielded - standing - Counter({f"{side} {PAWN}": promoted})
    return sorted(missing.elements())


def _on_board(step: Step) -> Counter[str]:
    return Counter(step.effects["position"]["pieces"].values())
