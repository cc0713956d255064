"""What the pawns are worth by their shape alone."""

from functools import lru_cache
from typing import NamedTuple

import chess
from chess import BB_ALL, BB_FILE_A, BB_FILE_H, BB_RANKS

from dueling.engine.weights import Weights

_FROM_EDGE = [chess.BB_FILES[file] | chess.BB_FILES[7 - file] for file in range(4)]


class Pawns(NamedTuple):
    """One side's."""

    score: complex
    attacks: chess.Bitboard
    # The squares that two of them attack.
    attacks_twice: chess.Bitboard
    # Those that no pawn can stop: each one's square, the square ahead, and its rank from 0.
    passed: list[tuple[chess.Square, chess.Square, int]]
    # The squares behind them on their files.
    behind: chess.Bitboard


@lru_cache(maxsize=16_384)
def survey_pawns(
    own: chess.Bitboard, other: chess.Bitboard, color: chess.Color, prize: int, weights: Weights
) -> Pawns:
    """`prize` is the worth of what a pawn would become."""
    ahead = (own << 8 if color else own >> 8) & BB_ALL
    left, right = (ahead & ~BB_FILE_A) >> 1, (ahead & ~BB_FILE_H) << 1
    behind, fronts = _beyond(own, not color), _beyond(other, not color)
    doubled, isolated, guarded, abreast = weights.pawn_shape
    score = (
        doubled * (own & behind).bit_count()
        + isolated * (own & ~_beside(own | behind | _beyond(own, color))).bit_count()
        + guarded * (own & (left | right)).bit_count()
        + abreast * (own & _beside(own)).bit_count()
        + weights.prize[7] * (own.bit_count() * prize / 1000 if own else 0)
        + weights.side[1] * (not own)
    )
    for weight, mask in zip(weights.pawn_rank, BB_RANKS if color else BB_RANKS[::-1], strict=False):
        if own & mask:
            score = score + weight * (own & mask).bit_count()
    for weight, mask in zip(weights.pawn_file, _FROM_EDGE, strict=True):
        score = score + weight * (own & mask).bit_count()
    passed = []
    # With nothing to become, a pawn may stand on the far rank.
    free = own & ~(fronts | _beside(fronts) | behind) if prize else chess.BB_EMPTY
    for square in chess.scan_reversed(free):
        rank = relative_rank(square, color)
        score = score + weights.passed_rank[rank] + weights.prize[rank] * (prize / 1000)
        passed.append((square, square + 8 if color else square - 8, rank))
    return Pawns(score, left | right, left & right, passed, behind)


def relative_rank(square: chess.Square, color: chess.Color) -> int:
    """The rank from that side's seat, counted from 0."""
    return square >> 3 if color else 7 - (square >> 3)


def _beyond(pawns: chess.Bitboard, color: chess.Color) -> chess.Bitboard:
    """The squares past these on their files, in that side's direction."""
    if color:
        pawns |= pawns << 8
        pawns |= pawns << 16
        return (pawns | pawns << 32) << 8 & BB_ALL
    pawns |= pawns >> 8
    pawns |= pawns >> 16
    return (pawns | pawns >> 32) >> 8


def _beside(squares: chess.Bitboard) -> chess.Bitboard:
    return (squares & ~BB_FILE_A) >> 1 | (squares & ~BB_FILE_H) << 1
