"""A beginner's move: one that looks active, played with no thought for the reply."""

import random

import chess

from dueling import rules
from dueling.engine.material import value_of
from dueling.rules import movegen
from dueling.rules.state import DuelState

# How much each kind of action catches the eye, where a pawn's step is 1.
_PROMOTION, _CAPTURE, _ADVANCE, _RETREAT, _WIZARD_STEP = 40.0, 20.0, 2.5, 0.6, 0.1
_ALL_SUMMONS = 25.0


def on_impulse(state: DuelState, rng: random.Random) -> rules.Action:
    """Draws a legal action by its appeal. It grabs what is guarded, and sees no threat or mate."""
    actions = sorted(movegen.legal_actions(state), key=str)
    summons = [each for each in actions if isinstance(each, rules.Summon)]
    moves = [each for each in actions if isinstance(each, rules.Move)]
    grimoire = state.hands[state.turn].duelist.grimoire
    promotions = [each.promotion for each in moves if each.promotion]
    strongest = max(promotions, key=lambda code: value_of(grimoire[code]), default=None)
    appeal: dict[rules.Action, float] = {
        each: _appeal(state, each) for each in moves if each.promotion in (None, strongest)
    }
    appeal.update({each: _ALL_SUMMONS / len(summons) for each in summons})
    return rng.choices(list(appeal), list(appeal.values()))[0]


def _appeal(state: DuelState, move: rules.Move) -> float:
    if move.promotion:
        return _PROMOTION
    if state.victim(move) is not None:
        return _CAPTURE
    kind = state.board.pieces[move.from_square].kind
    if kind in ("pawn", "wizard"):
        return 1 if kind == "pawn" else _WIZARD_STEP
    ranks = chess.square_rank(move.to_square) - chess.square_rank(move.from_square)
    return _ADVANCE if (ranks if state.turn == chess.WHITE else -ranks) > 0 else _RETREAT
