"""Why a position is impossible.

A position need not be reachable by play: a referee may set up any army, beyond pool, limits and
cap. It is refused only when the rules could not go on from it.
"""

from collections.abc import Iterator

import chess

from dueling.rules.narration import describe_check
from dueling.rules.piece import PAWN, WIZARD, Piece
from dueling.rules.position import Position
from dueling.rules.refusal import Refusal
from dueling.rules.setup import Setup
from dueling.rules.state import DuelState
from dueling.rules.words import quote, side_name

_Faults = Iterator[tuple[str, list[chess.Square]]]


def checked_state(setup: Setup, position: Position) -> DuelState:
    """Returns the state of a position. Raises `Refusal` (`bad_position`) if it is impossible."""
    _refuse_first(_army_faults(setup, position))
    state = DuelState(setup, position)
    for faults in (_phase_faults, _pawn_faults, _check_faults):
        _refuse_first(faults(state))
    return state


def _refuse_first(faults: _Faults) -> None:
    for message, squares in faults:
        raise Refusal("bad_position", message, squares)


def _army_faults(setup: Setup, position: Position) -> _Faults:
    for color in chess.COLORS:
        side, grimoire = side_name(color), setup.duelist(color).grimoire
        own = {square: piece for square, piece in position.pieces.items() if piece.color == color}
        wizards = sorted(square for square, piece in own.items() if piece.kind == WIZARD)
        if len(wizards) != 1:
            yield f"{side} needs exactly one wizard, and has {len(wizards) or 'none'}", wizards
        for square, piece in own.items():
            if piece.is_summon and piece.kind not in grimoire:
                name = chess.square_name(square)
                yield f"{quote(piece.kind)} on {name} is not in {side}'s grimoire", [square]
        for code in position.cast[color]:
            if code not in grimoire:
                yield f"{side} cannot have cast {quote(code)}, which is not in its grimoire", []


def _phase_faults(state: DuelState) -> _Faults:
    tradition = state.setup.tradition
    if state.muster and state.summons_in_play:
        yield f"The {tradition.name} tradition has no muster", []
    if state.salute and not tradition.salute:
        yield f"The {tradition.name} tradition has no salute", []
    if state.muster and state.turn not in state.muster:
        yield f"{side_name(state.turn)} is done summoning, so cannot act during the muster", []


def _pawn_faults(state: DuelState) -> _Faults:
    board = state.board
    for color, hand in state.hands.items():
        stranded = board.base.pawns & board.occupied_co[color] & hand.promotion_squares
        for square in chess.scan_forward(stranded):
            yield f"The pawn on {chess.square_name(square)} cannot stay on its far rank", [square]

    passed, mover = state.en_passant, not state.turn
    if passed is None:
        return
    forward = 8 if mover == chess.WHITE else -8
    origin = passed - forward
    if (
        state.muster
        or origin not in chess.scan_forward(state.hands[mover].double_step_squares)
        or origin in board.pieces
        or passed in board.pieces
        or board.pieces.get(passed + forward) != Piece(mover, PAWN)
    ):
        name = chess.square_name(passed)
        yield f"No pawn of {side_name(mover)}'s can just have stepped over {name}", [passed]


def _check_faults(state: DuelState) -> _Faults:
    for color in chess.COLORS:
        if (state.muster or color != state.turn) and (check := describe_check(state, color)):
            when = "the muster" if state.muster else f"{side_name(state.turn)}'s turn"
            yield f"It cannot be {when} with {check[0]}", check[1]
