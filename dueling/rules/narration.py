"""Pieces and actions in a player's words."""

import chess

from dueling.rules.action import Action, Move, Summon
from dueling.rules.state import DuelState
from dueling.rules.words import join, side_name


def formula_label(state: DuelState, code: str) -> str:
    """Returns what the side to act calls one of its own formulas."""
    return state.setup.duelist(state.turn).grimoire[code].label


def piece_on(state: DuelState, square: chess.Square) -> str:
    """Returns, for example, "Steed on b2"."""
    color, kind = state.board.pieces[square]
    formula = state.setup.duelist(color).grimoire.get(kind)
    return f"{formula.label if formula else kind} on {chess.square_name(square)}"


def the_pieces(state: DuelState, squares: chess.Bitboard) -> str:
    """Returns, for example, "the pawn on a4 and the Steed on a6"."""
    return join(f"the {piece_on(state, square)}" for square in chess.scan_forward(squares))


def describe_check(state: DuelState, color: chess.Color) -> tuple[str, list[chess.Square]] | None:
    """Returns words for the attack on a wizard, if there is one, and the squares involved."""
    checkers = state.board.checkers(color)
    if not checkers:
        return None
    wizard = state.board.wizard(color)
    return (
        f"{side_name(color)}'s {piece_on(state, wizard)} attacked by {the_pieces(state, checkers)}",
        [wizard, *chess.scan_forward(checkers)],
    )


def describe_action(state: DuelState, action: Action) -> str:
    """Returns a sentence for a legal action that is about to be pushed."""
    side = side_name(state.turn)
    if isinstance(action, Move):
        deed = f"{side}'s {piece_on(state, action.from_square)} {describe_move(state, action)}"
    elif isinstance(action, Summon):
        square = chess.square_name(action.square)
        deed = f"{side} summons the {formula_label(state, action.code)} on {square}"
    else:
        return f"{side} is done summoning"
    with state.after(action):
        return f"{deed}, giving check" if state.board.checkers(state.turn) else deed


def describe_move(state: DuelState, move: Move) -> str:
    """Returns, for example, "takes the pawn on d5"."""
    victim, target = state.victim(move), chess.square_name(move.to_square)
    if victim is None:
        deed = f"moves to {target}"
    elif victim == move.to_square:
        deed = f"takes the {piece_on(state, victim)}"
    else:
        deed = f"takes the {piece_on(state, victim)} en passant, landing on {target}"
    if move.promotion is None:
        return deed
    return f"{deed} and becomes the {formula_label(state, move.promotion)}"
