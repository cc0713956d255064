"""A position under search, with its hash kept up to date at each action."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import chess

from dueling import rules
from dueling.rules import Move, Piece, Summon
from dueling.rules.position import FIFTY_MOVES
from dueling.rules.reach import reach_table
from dueling.rules.state import DuelState

_TURN = 1 << 70


@lru_cache(maxsize=1024)
def _keys(piece: Piece) -> list[int]:
    """A piece's Zobrist keys: one for each square, and a last one for having been cast."""
    rng = random.Random(str(piece))
    return [rng.getrandbits(60) for _ in range(65)]


def _key_of(position: rules.Position) -> int:
    key = sum(_keys(piece)[square] for square, piece in position.pieces.items())
    return key + _TURN * position.to_act


class Cursor:
    """A position under search, after any muster."""

    def __init__(
        self, setup: rules.Setup, position: rules.Position, earlier: Sequence[rules.Position] = ()
    ) -> None:
        self.state = state = DuelState(setup, position)
        self.pieces = state.board.pieces
        self.key = _key_of(position)
        repeatable = earlier[max(0, len(earlier) - position.quiet_plies) :]
        self.seen = Counter([self.key, *(_key_of(past) for past in repeatable if not past.muster)])
        self._before: list[int] = []
        self._bearing: dict[tuple[chess.Color, chess.Square, chess.Bitboard], frozenset[str]] = {}

    def push(self, action: rules.Action) -> None:
        state, pieces, key = self.state, self.pieces, self.key
        self._before.append(key)
        if type(action) is Move:
            target = action.to_square
            if target in pieces:
                key -= _keys(pieces[target])[target]
            elif target == state.en_passant and (victim := state.victim(action)) is not None:
                key -= _keys(pieces[victim])[victim]
            key -= _keys(pieces[action.from_square])[action.from_square]
            state.push(action)
            key += _keys(pieces[target])[target]
        else:
            assert isinstance(action, Summon)
            state.push(action)
            keys = _keys(pieces[action.square])
            key += keys[action.square] + keys[64]
        self.key = key = key ^ _TURN
        self.seen[key] = self.seen.get(key, 0) + 1

    def pop(self) -> None:
        self.seen[self.key] -= 1
        self.state.pop()
        self.key = self._before.pop()

    def pass_turn(self, en_passant: chess.Square | None = None) -> chess.Square | None:
        """Gives the turn away, as no rule allows. To undo it, call it with what it returned."""
        state = self.state
        self.key ^= _TURN
        state.turn = not state.turn
        state.en_passant, en_passant = en_passant, state.en_passant
        return en_passant

    def is_drawn(self, repetitions: int) -> bool:
        state = self.state
        if self.seen.get(self.key, 0) >= repetitions or state.quiet_plies >= FIFTY_MOVES:
            return True
        return len(self.pieces) == 2 and not any(map(state.can_summon_again, chess.COLORS))

    def checking_lines(self) -> chess.Bitboard:
        """The squares where a piece that comes or goes may open a line to the enemy wizard."""
        lines = chess.BB_EMPTY
        for _, between, _ in self.state.board.threats(not self.state.turn):
            lines |= between
        return lines

    def bearing_on(self, square: chess.Square, targets: chess.Bitboard) -> frozenset[str]:
        """The side to act's formulas that have a line from a square to each of these targets."""
        state = self.state
        key = state.turn, square, targets
        if key not in self._bearing:
            tables = state.board.tables
            self._bearing[key] = frozenset(
                formula.code
                for formula in state.hands[state.turn].unbanned
                if not targets & ~tables[Piece(state.turn, formula.code)][square].capture_span
            )
        return self._bearing[key]

    def may_check(self, action: rules.Action, lines: chess.Bitboard) -> bool:
        """Whether an action may give check; never false if so. `lines` is `checking_lines()`."""
        state = self.state
        if isinstance(action, Move):
            to, kind = action.to_square, action.promotion or self.pieces[action.from_square].kind
            if chess.BB_SQUARES[action.from_square] & lines or to == state.en_passant:
                return True
        else:
            assert isinstance(action, Summon)
            to, kind = action.square, action.code
        enemy = not state.turn
        if kind == "pawn":
            lines |= chess.BB_PAWN_ATTACKS[enemy][state.board.wizard(enemy)]
        elif kind != "wizard":
            # Seen from the other seat, a movement leads back to the squares it could come from.
            movement = state.hands[state.turn].duelist.grimoire[kind].movement
            lines |= reach_table(movement, enemy)[state.board.wizard(enemy)].capture_span
        return bool(chess.BB_SQUARES[to] & lines)
