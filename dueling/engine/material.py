"""What summons are worth, in hundredths of a bone.

A summon is valued by its movement, not its price, so a mispriced one is played for what it is.
"""

import chess

from dueling import rules
from dueling.appraisal.cost import worth
from dueling.rules.state import DuelState

PAWN_VALUE = 170


def value_of(formula: rules.Formula) -> int:
    return value_of_movement(formula.movement)


def value_of_movement(movement: rules.Movement) -> int:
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


def material(state: DuelState, color: chess.Color) -> int:
    """The worth of a side's pawns and summons, on the board and to come."""
    board, grimoire = state.board, state.setup.duelist(color).grimoire
    summons = sum(value_of(grimoire[board.pieces[square].kind]) for square in board.reaches[color])
    pawns = board.base.pawns & board.occupied_co[color]
    return summons + reserve(state, color) + PAWN_VALUE * pawns.bit_count()
