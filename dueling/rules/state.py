from collections.abc import Iterator
from contextlib import contextmanager

import chess

from dueling.rules.action import Action, Move, Summon
from dueling.rules.board import Board
from dueling.rules.hand import Hand
from dueling.rules.piece import PAWN, Piece
from dueling.rules.position import Position
from dueling.rules.setup import Setup

_Sides = frozenset[chess.Color]
_Capture = tuple[chess.Square, Piece] | None
_Undo = tuple[Action, _Capture, chess.Color, _Sides, _Sides, chess.Square | None, int]


class DuelState:
    """A position that can be changed in place and changed back, for search.

    It trusts its caller: the position must be possible and every action legal. `Duel` is the
    face that checks.
    """

    def __init__(self, setup: Setup, position: Position) -> None:
        self.setup = setup
        self.board = Board(setup, position.pieces)
        self.hands = {color: Hand(setup, color, position.cast[color]) for color in chess.COLORS}
        self.summons_in_play = setup.tradition.summoning == "play"
        self.turn = position.to_act
        self.muster = position.muster
        self.salute = position.salute
        self.en_passant = position.en_passant
        self.quiet_plies = position.quiet_plies
        self._undo: list[_Undo] = []

    def snapshot(self) -> Position:
        return Position(
            self.board.pieces,
            self.turn,
            self.muster,
            self.salute,
            {color: hand.cast for color, hand in self.hands.items()},
            self.en_passant,
            self.quiet_plies,
        )

    def is_summoning(self, color: chess.Color) -> bool:
        """Whether the phase still lets that side cast summons."""
        return self.summons_in_play or color in self.muster

    def can_summon_again(self, color: chess.Color) -> bool:
        return self.is_summoning(color) and bool(self.hands[color].castable())

    def victim(self, move: Move) -> chess.Square | None:
        """Returns the square of the piece that a move would capture."""
        pieces = self.board.pieces
        if move.to_square in pieces:
            return move.to_square
        if move.to_square == self.en_passant and pieces[move.from_square].kind == PAWN:
            # Straight ahead of a pawn there stands the victim itself, so this is a capture.
            return move.to_square + (-8 if self.turn == chess.WHITE else 8)
        return None

    def push(self, action: Action) -> None:
        turn, en_passant, quiet_plies = self.turn, self.en_passant, self.quiet_plies
        capture = None
        if isinstance(action, Move):
            capture = self._move(action)
        else:
            self.en_passant, self.quiet_plies = None, 0
            if isinstance(action, Summon):
                self.board.put(action.square, Piece(turn, action.code))
                self.hands[turn].add_cast(action.code, 1)
        self._undo.append(
            (action, capture, turn, self.muster, self.salute, en_passant, quiet_plies)
        )

        if not self.muster:
            self.turn = not turn
            if self.salute:
                self.salute -= {turn}
            return
        if not isinstance(action, Summon):
            self.muster -= {turn}
        if not self.muster:
            self.turn = chess.WHITE
        elif (not turn) in self.muster:
            self.turn = not turn

    def _move(self, move: Move) -> _Capture:
        board, turn = self.board, self.turn
        victim = self.victim(move)
        capture = None if victim is None else (victim, board.lift(victim))
        is_pawn = board.shift(move.from_square, move.to_square).kind == PAWN
        if move.promotion is not None:
            board.lift(move.to_square)
            board.put(move.to_square, Piece(turn, move.promotion))
        self.en_passant = None
        self.quiet_plies = 0 if capture or is_pawn else self.quiet_plies + 1
        if is_pawn and abs(move.to_square - move.from_square) == 16:
            passed = (move.from_square + move.to_square) // 2
            if chess.BB_PAWN_ATTACKS[turn][passed] & board.base.pawns & board.occupied_co[not turn]:
                self.en_passant = passed
        return capture

    def pop(self) -> Action:
        """Takes back the last action. Raises `IndexError` if there is none."""
        action, capture, turn, self.muster, self.salute, self.en_passant, self.quiet_plies = (
            self._undo.pop()
        )
        self.turn = turn
        board = self.board
        if isinstance(action, Move):
            if action.promotion is None:
                board.shift(action.to_square, action.from_square)
            else:
                board.lift(action.to_square)
                board.put(action.from_square, Piece(turn, PAWN))
            if capture:
                board.put(*capture)
        elif isinstance(action, Summon):
            board.lift(action.square)
            self.hands[turn].add_cast(action.code, -1)
        return action

    @contextmanager
    def after(self, action: Action) -> Iterator[None]:
        """Holds the state one action ahead for the length of a block."""
        self.push(action)
        try:
            yield
        finally:
            self.pop()
