"""Why an action was worse than another, in words.

A reason says only what happens along the two lines that were searched. Where they show nothing
plain, neither does the reason.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

import chess

from dueling import rules
from dueling.analysis.analyst import Line
from dueling.analysis.chances import moves_to_mate, winning_chances
from dueling.analysis.tally import Gain, Named, Tally, square_reached
from dueling.engine.material import PAWN_VALUE
from dueling.rules.state import DuelState
from dueling.rules.status import CAUSES
from dueling.rules.words import join, side_name

_LEAST_GAIN = PAWN_VALUE * 3 // 4
_DECISIVE = 1500
# A line is less sure the longer it gets, so only a promotion is told of after this many plies.
_SURE_PLIES = 4


class Kind(StrEnum):
    ENDED = "ended"
    MATE_ALLOWED = "mate_allowed"
    MATE_MISSED = "mate_missed"
    PIECE_LEFT = "piece_left"
    BAD_TRADE = "bad_trade"
    PIECE_LOST = "piece_lost"
    FORK_ALLOWED = "fork_allowed"
    PROMOTION_ALLOWED = "promotion_allowed"
    CAPTURE_MISSED = "capture_missed"
    FORK_MISSED = "fork_missed"
    PROMOTION_MISSED = "promotion_missed"
    PROMOTION_WEAKER = "promotion_weaker"
    BUDGET_UNSPENT = "budget_unspent"
    BUDGET_WASTED = "budget_wasted"
    WEAKER = "weaker"


# The verbs that follow "This", for an action that is yet to be played.
_PRESENT = {
    "allowed": "allows",
    "ended": "ends",
    "gave": "gives",
    "left": "leaves",
    "let": "lets",
    "made": "makes",
    "missed": "misses",
}


@dataclass(frozen=True)
class Reason:
    kind: Kind
    # What the action did, from a verb in the past tense on: "left the Imp on a4 to be taken".
    deed: str
    # The names of the squares that it speaks of.
    squares: tuple[str, ...] = ()
    # The answer that shows the fault, if the fault is in what was allowed.
    reply: str | None = None
    is_played: bool = True

    @property
    def text(self) -> str:
        verb, rest = self.deed.split(" ", 1)
        return f"This {verb if self.is_played else _PRESENT[verb]} {rest}."


def explain(duel: rules.Duel, played: Line, better: Line) -> Reason:
    """Why one line is worse than another. Both start in this position, and are played out."""
    return (
        _ending(duel, played)
        or _mate(duel, played, better)
        or _promotion(duel, played.actions[0], better.actions[0])
        or _material(duel, played, better)
        or _plain(duel, played, better)
    )


def _ending(duel: rules.Duel, played: Line) -> Reason | None:
    duel.push(played.actions[0])
    is_over, status, winner = duel.is_over, duel.status, duel.winner
    duel.pop()
    if not is_over:
        return None
    outcome = "a draw" if winner is None else f"a win for {side_name(winner)}"
    return Reason(Kind.ENDED, f"ended the duel in {outcome} by {CAUSES[status]}")


def _mate(duel: rules.Duel, played: Line, better: Line) -> Reason | None:
    had, has = moves_to_mate(better.score), moves_to_mate(played.score)
    if has < 0 <= had:
        reply = str(played.actions[1]) if played.actions[1:] else None
        words = _mate_in_words(duel, -has, not duel.to_act)
        return Reason(Kind.MATE_ALLOWED, f"allowed {words}", reply=reply)
    if had == 1 or had > 0 >= has:
        return Reason(Kind.MATE_MISSED, f"missed {_mate_in_words(duel, had, duel.to_act)}")
    return None


def _mate_in_words(duel: rules.Duel, moves: int, winner: chess.Color) -> str:
    # A stalemate that decides the duel has a mate's score.
    end = "checkmate" if duel.setup.tradition.stalemate == "draw" else "win"
    if moves == 1:
        return f"a {end} in one move"
    # The search does not try every summon, so one of the others might defend.
    if DuelState(duel.setup, duel.position).can_summon_again(not winner):
        return f"a strong attack on {side_name(not winner)}'s wizard"
    return f"a forced {end} within {moves} moves"


def _promotion(duel: rules.Duel, played: rules.Action, better: rules.Action) -> Reason | None:
    """Where two actions differ only in what the pawn becomes."""
    if not (isinstance(played, rules.Move) and isinstance(better, rules.Move)):
        return None
    is_same_move = (played.from_square, played.to_square) == (better.from_square, better.to_square)
    if not (is_same_move and played.promotion and better.promotion):
        return None
    grimoire = duel.setup.duelist(duel.to_act).grimoire
    chosen, other = grimoire[played.promotion].label, grimoire[better.promotion].label
    deed = f"made the pawn the {chosen}, where the {other} would have done more"
    return Reason(Kind.PROMOTION_WEAKER, deed, (chess.square_name(played.to_square),))


def _material(duel: rules.Duel, played: Line, better: Line) -> Reason | None:
    side = duel.to_act
    actual, possible = Tally(duel, played.actions, 1), Tally(duel, better.actions, 0)
    # A promotion that could have waited does not pay for what it loses.
    if (pawn := actual.promoted_at_once) and possible.forget_promotion(pawn):
        actual.forget_promotion(pawn)
    lost, missed = -actual.net(side), possible.net(side)
    # Material is the reason only where it is of about the size of the change in the score.
    swing = better.score - played.score
    if not max(_LEAST_GAIN, min(swing, _DECISIVE) // 3) <= lost + missed <= 2 * swing:
        return None
    if lost >= max(_LEAST_GAIN, missed):
        return _loss(played, actual, possible, side)
    if missed >= _LEAST_GAIN:
        return _miss(actual, possible, side)
    return None


def _loss(played: Line, actual: Tally, possible: Tally, side: chess.Color) -> Reason | None:
    gain = _telling_gain(actual, possible, not side)
    if gain is None or gain.piece is None:
        return None
    piece, fork, reply = gain.piece, actual.forks.get(1), str(played.actions[1])
    if gain.is_promotion:
        kind, deed = Kind.PROMOTION_ALLOWED, f"gave {piece.words} a way through to promotion"
    elif fork and piece in fork:
        deed = f"allowed a fork of {join(each.words for each in fork)}"
        return Reason(Kind.FORK_ALLOWED, deed, _squares(fork), reply)
    elif gain.ply > 1:
        kind, deed = Kind.PIECE_LOST, f"gave {side_name(not side)} a way to win {piece.words}"
    elif actual.gains[0].ply == 0 and piece.square == square_reached(played.actions[0]):
        kind, deed = Kind.BAD_TRADE, f"gave up {piece.words} for too little"
    else:
        kind, deed = Kind.PIECE_LEFT, f"left {piece.words} to be taken"
    return Reason(kind, deed, _squares([piece]), reply)


def _miss(actual: Tally, possible: Tally, side: chess.Color) -> Reason | None:
    gain = _telling_gain(possible, actual, side)
    if gain is None or gain.piece is None:
        return None
    piece, fork = gain.piece, possible.forks.get(0)
    if gain.is_promotion:
        kind, deed = Kind.PROMOTION_MISSED, f"missed the chance to promote {piece.words}"
    elif fork and piece in fork:
        deed = f"missed a fork of {join(each.words for each in fork)}"
        return Reason(Kind.FORK_MISSED, deed, _squares(fork))
    else:
        kind = Kind.CAPTURE_MISSED
        deed = f"missed the chance to {'win' if gain.ply else 'take'} {piece.words}"
    return Reason(kind, deed, _squares([piece]))


def _telling_gain(tally: Tally, other: Tally, side: chess.Color) -> Gain | None:
    """A side's greatest gain that is not half of an even trade, nor made in the other line too."""
    gains = [gain for gain in tally.gains if gain.side == side]
    for price in (gain for gain in tally.gains if gain.side != side):
        even = [gain for gain in gains if abs(gain.value - price.value) < _LEAST_GAIN]
        if even:
            gains.remove(min(even, key=lambda gain: abs(gain.ply - price.ply)))
    anyway = [(gain.piece, gain.is_promotion) for gain in other.gains if gain.side == side]
    new = [gain for gain in gains if (gain.piece, gain.is_promotion) not in anyway]
    greatest = max(new, key=lambda gain: gain.value, default=None)
    return greatest if greatest and (greatest.ply <= _SURE_PLIES or greatest.is_promotion) else None


def _plain(duel: rules.Duel, played: Line, better: Line) -> Reason:
    before, after = winning_chances(better.score), winning_chances(played.score)
    own, other = side_name(duel.to_act), side_name(not duel.to_act)
    if after < 0.42 <= before:
        deed = f"gave {other} the better position"
    elif before >= 0.58:
        deed = f"let {'some of ' if after >= 0.58 else ''}{own}'s advantage slip"
    else:
        deed = f"made {own}'s position worse"
    return Reason(Kind.WEAKER, deed)


def _squares(pieces: Iterable[Named]) -> tuple[str, ...]:
    return tuple(chess.square_name(piece.square) for piece in pieces)
