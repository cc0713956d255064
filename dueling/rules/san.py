"""The writer of short notation."""

import chess

from dueling.rules import movegen
from dueling.rules.action import Action, Move
from dueling.rules.move_refusal import move_refusal
from dueling.rules.piece import PAWN, WIZARD
from dueling.rules.state import DuelState


def write_san(state: DuelState, action: Action) -> str:
    """Writes a legal action that is about to be pushed."""
    text = _write_move(state, action) if isinstance(action, Move) else str(action)
    with state.after(action):
        if not state.board.checkers(state.turn):
            return text
        return text + ("+" if movegen.has_legal_action(state) else "#")


def _write_move(state: DuelState, move: Move) -> str:
    kind, target = state.board.pieces[move.from_square].kind, chess.square_name(move.to_square)
    takes = "" if state.victim(move) is None else "x"
    if kind == PAWN:
        file = chess.square_name(move.from_square)[0] if takes else ""
        return file + takes + target + (f"={move.promotion}" if move.promotion else "")
    return ("K" if kind == WIZARD else kind + _origin(state, move)) + takes + target


def _origin(state: DuelState, move: Move) -> str:
    """Returns as much of the first square as tells the piece from its twins."""
    pieces, origin = state.board.pieces, chess.square_name(move.from_square)
    twins = [square for square, piece in pieces.items() if piece == pieces[move.from_square]]
    rivals = [
        chess.square_name(square)
        for square in twins
        if square != move.from_square and not move_refusal(state, Move(square, move.to_square))
    ]
    parts: list[str] = ["", *origin, origin]
    return next(part for part in parts if not any(part in rival for rival in rivals))
