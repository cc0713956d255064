"""What each piece is worth on each square, in hundredths of a bone, to its own side.

A summon is valued by its movement, not its price, so a mispriced one is played for what it is.
"""

from functools import lru_cache

import chess

from dueling import rules
from dueling.appraisal.cost import power_by_square, worth
from dueling.rules.state import DuelState

PAWN_VALUE = 170
# With less than this against it, a wizard comes out to fight.
_DANGEROUS = 1300
# By the ranks still to go, in thousandths of what the pawn would become.
_PROMISE = (0, 190, 90, 42, 20, 8, 2, 0)
_FROM_CENTRE = [
    max(3 - square % 8, square % 8 - 4) + max(3 - square // 8, square // 8 - 4)
    for square in chess.SQUARES
]


def value_of(formula: rules.Formula) -> int:
    return _value_of_movement(formula.movement)


def _value_of_movement(movement: rules.Movement) -> int:
    return max(20, round(100 * worth(movement)))


def value_in_hand(formula: rules.Formula) -> int:
    """An uncast formula's worth: a little under that on the board, so that it gets cast."""
    return min(value_of(formula), 100 * formula.cost) * 4 // 5


def reserve(state: DuelState, color: chess.Color) -> int:
    """The worth of what a side has yet to cast."""
    hand = state.hands[color]
    if not state.can_summon_again(color):
        return 0
    castable = [hand.duelist.grimoire[code] for code in hand.castable()]
    copies = [f for f in castable for _ in range(min(hand.cap, f.limit - hand.cast[f.code]))]
    best = sorted(map(value_in_hand, copies), reverse=True)[: hand.cap - hand.total]
    return min(sum(best), 80 * hand.pool_left)


def force(state: DuelState, color: chess.Color) -> int:
    """The worth of a side's summons, on the board and to come."""
    board, grimoire = state.board, state.setup.duelist(color).grimoire
    kinds = (board.pieces[square].kind for square in chess.scan_forward(board.summons(color)))
    return sum(value_of(grimoire[kind]) for kind in kinds) + reserve(state, color)


def material(state: DuelState, color: chess.Color) -> int:
    pawns = state.board.base.pawns & state.board.occupied_co[color]
    return force(state, color) + PAWN_VALUE * pawns.bit_count()


def square_values(state: DuelState, piece: rules.Piece, forces: list[int]) -> list[int]:
    """A piece's worth on each square, for one search: it depends on the enemy wizard's place."""
    color, hand = piece.color, state.hands[piece.color]
    enemy = state.board.wizard(not color)
    if piece.is_summon:
        return _summon_values(hand.duelist.grimoire[piece.kind].movement, color, enemy)
    if piece.kind == "pawn":
        prize = max(map(value_of, hand.unbanned)) if hand.promotion_squares else 0
        return _pawn_values(color, min(prize, 1800))
    lead = forces[color] - forces[not color]
    if forces[not color] < _DANGEROUS:
        return _roaming_values(enemy if lead > 500 else None, is_hunted=lead < -500)
    pawns = state.board.base.pawns & state.board.occupied_co[color]
    # With no pawn to shelter behind, the edge is only where it gets mated.
    return _sheltering_values(color) if pawns else _roaming_values(None, is_hunted=True)


def _from_seat(square: chess.Square, color: chess.Color) -> chess.Square:
    return square if color == chess.WHITE else 63 - square


@lru_cache(maxsize=4096)
def _summon_values(movement: rules.Movement, color: chess.Color, enemy: chess.Square) -> list[int]:
    power, value = power_by_square(movement), _value_of_movement(movement)
    mean = sum(power) / 64 or 1
    stake = 20 + min(value, 600) / 10
    return [
        value
        + round(stake * (power[_from_seat(square, color)] / mean - 1))
        + 3 * (7 - chess.square_manhattan_distance(square, enemy))
        for square in chess.SQUARES
    ]


@lru_cache(maxsize=256)
def _pawn_values(color: chess.Color, prize: int) -> list[int]:
    ranks = (chess.square_rank(_from_seat(square, color)) for square in chess.SQUARES)
    return [
        PAWN_VALUE + 4 * rank + prize * _PROMISE[7 - rank] // 1000 - 2 * _FROM_CENTRE[square]
        for square, rank in enumerate(ranks)
    ]


@lru_cache(maxsize=2)
def _sheltering_values(color: chess.Color) -> list[int]:
    return [-25 * chess.square_rank(_from_seat(square, color)) for square in chess.SQUARES]


@lru_cache(maxsize=256)
def _roaming_values(quarry: chess.Square | None, *, is_hunted: bool) -> list[int]:
    if quarry is not None:
        return [-14 * chess.square_manhattan_distance(each, quarry) for each in chess.SQUARES]
    return [(-25 if is_hunted else -10) * distance for distance in _FROM_CENTRE]
