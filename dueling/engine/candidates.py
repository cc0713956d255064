"""Which actions the search tries below its root, and in what order."""

from operator import itemgetter

import chess
from chess import BB_KING_ATTACKS, BB_PAWN_ATTACKS, BB_SQUARES, scan_reversed

from dueling import rules
from dueling.engine.evaluation import FAIR_TRADE, Evaluator, Forces, cheaper_attacks
from dueling.engine.material import PAWN_VALUE, value_in_hand, value_of
from dueling.rules import Move, Summon, movegen
from dueling.rules.state import DuelState

# How promising an action is, its kind, its place in a side's history, and the action.
Candidate = tuple[float, int, int, rules.Action]
# A capture that seems to win, the material that it takes, and the capture.
Capture = tuple[int, int, Move]
# It is likely to lose the piece; it is neither; it may check or win something, at no risk.
RISKY, QUIET, SHARP = range(3)
HISTORY_SIZE = 65 * 64
BY_PROMISE = itemgetter(0)
_SUMMONS_TRIED = 2
# The worth by square of a pawn or a wizard, as far as order goes.
_NOWHERE = [0j] * 64


class Candidates:
    def __init__(self, state: DuelState, evaluator: Evaluator) -> None:
        self._state, self._profiles = state, evaluator.profiles
        self._strongest_first = {
            color: [formula.code for formula in sorted(hand.unbanned, key=value_of, reverse=True)]
            for color, hand in state.hands.items()
        }

    def legal(self) -> list[rules.Action]:
        """All legal moves, but only the strongest summons and promotion. Empty only if all are."""
        state = self._state
        actions = movegen.legal_actions(state)
        far_ranks = chess.BB_RANK_7 if state.turn else chess.BB_RANK_2
        if not state.summons_in_play and not state.board.base.pawns & far_ranks:
            return actions
        castable, best = state.hands[state.turn].castable(), self._promotion()
        codes = [code for code in self._strongest_first[state.turn] if code in castable]
        del codes[_SUMMONS_TRIED:]
        return [
            action
            for action in actions
            if (isinstance(action, Summon) and action.code in codes)
            or (isinstance(action, Move) and action.promotion in (None, best))
        ] or actions

    def captures(self, own: Forces, other: Forces) -> list[Capture]:
        """Captures and promotions that seem to lose nothing, best first. Some are illegal."""
        state = self._state
        board, color = state.board, state.turn
        targets = own.attacks & board.occupied_co[not color]
        pawns = board.base.pawns & board.occupied_co[color]
        promoting = state.hands[color].promotion_squares
        promoters = pawns & (promoting >> 8 if color else promoting << 8)
        found = self._promotions(promoters, other) if promoters else []
        for target in scan_reversed(targets):
            mask, gain = BB_SQUARES[target], self._value_on(target)
            for origin in scan_reversed(BB_PAWN_ATTACKS[not color][target] & pawns & ~promoters):
                found.append((16 * gain, gain, movegen.moves_from(origin)[target]))
            is_free = not mask & other.attacks
            if is_free and mask & BB_KING_ATTACKS[own.wizard]:
                found.append((16 * gain, gain, movegen.moves_from(own.wizard)[target]))
            # A wizard cannot take back on a square that is attacked again.
            ring = BB_KING_ATTACKS[other.wizard]
            is_free = is_free or bool(mask & ring & own.attacks_twice & ~other.attacks_twice)
            for origin, profile, attacks in own.summons:
                if attacks & mask and (is_free or profile.value <= gain + FAIR_TRADE):
                    promise = 16 * gain - (1 if is_free else 8) * profile.value
                    found.append((promise, gain, movegen.moves_from(origin)[target]))
        found.sort(key=BY_PROMISE, reverse=True)
        return found

    def ranked(
        self, actions: list[rules.Action], own: Forces, other: Forces, history: list[int]
    ) -> list[Candidate]:
        """Sorts legal actions, by how they did before, by their safety, and by what they take."""
        state = self._state
        pieces, occupied, color = state.board.pieces, state.board.occupied, state.turn
        ranked: list[Candidate] = []
        origin, checking, unsafe, value, start = -1, 0, 0, 0, 0.0
        places = _NOWHERE
        for action in actions:
            if type(action) is not Move:
                ranked.append(self._rank_summon(action, own, other, history))
                continue
            # The generator lists each piece's moves together.
            if action.from_square != origin:
                origin = action.from_square
                piece = pieces[origin]
                if origin == own.wizard:
                    checking, unsafe, value, places, start = 0, 0, 0, _NOWHERE, -20.0
                elif piece.kind == "pawn":
                    checking = BB_PAWN_ATTACKS[not color][other.wizard]
                    checking |= chess.BB_RANK_7 if color else chess.BB_RANK_2
                    unsafe, value, places, start = other.attacks & ~own.attacks, 0, _NOWHERE, 0.0
                else:
                    value, places, _, _, sources = self._profiles[piece]
                    checking = sources[other.wizard].attacks(occupied ^ BB_SQUARES[origin])
                    cheaper = cheaper_attacks(other, value)
                    unsafe = cheaper | other.attacks & ~own.attacks_twice
                    is_at_risk = (cheaper | other.attacks & ~own.attacks) >> origin & 1
                    start = 600 * is_at_risk - places[origin].real
            target = action.to_square
            mask, index = BB_SQUARES[target], origin << 6 | target
            promise = start + places[target].real + history[index]
            if mask & occupied or action.promotion:
                gain = self._value_on(target) if mask & occupied else 0
                is_sound = not mask & other.attacks or value <= gain + FAIR_TRADE
                ranked.append((gain + 4000 if is_sound else gain - value, SHARP, index, action))
            elif mask & unsafe:
                ranked.append((promise - 2000, QUIET if mask & checking else RISKY, index, action))
            elif mask & checking:
                ranked.append((promise + 500, SHARP, index, action))
            else:
                ranked.append((promise, QUIET, index, action))
        ranked.sort(key=BY_PROMISE, reverse=True)
        return ranked

    def history_index(self, action: rules.Action) -> int:
        """A quiet move's place in the history. Any other action has 0."""
        if type(action) is not Move or action.to_square in self._state.board.pieces:
            return 0
        return action.from_square << 6 | action.to_square

    def _rank_summon(
        self, summon: rules.Action, own: Forces, other: Forces, history: list[int]
    ) -> Candidate:
        assert isinstance(summon, Summon)
        state, mask, index = self._state, BB_SQUARES[summon.square], 64 * 64 + summon.square
        profile = self._profiles[rules.Piece(state.turn, summon.code)]
        formula = state.hands[state.turn].duelist.grimoire[summon.code]
        promise = profile.by_square[summon.square].real - value_in_hand(formula) + history[index]
        if mask & (cheaper_attacks(other, profile.value) | other.attacks & ~own.attacks):
            return promise - 2000, RISKY, index, summon
        is_check = mask & profile.sources[other.wizard].attacks(state.board.occupied)
        return promise, SHARP if is_check else QUIET, index, summon

    def _promotions(self, promoters: chess.Bitboard, other: Forces) -> list[Capture]:
        board, color, code = self._state.board, self._state.turn, self._promotion()
        if code is None:
            return []
        found, prize = [], self._profiles[rules.Piece(color, code)].value - PAWN_VALUE
        for origin in scan_reversed(promoters):
            targets = BB_PAWN_ATTACKS[color][origin] & board.occupied_co[not color]
            targets |= BB_SQUARES[origin + 8 if color else origin - 8] & ~board.occupied
            for target in scan_reversed(targets):
                gain = prize + (self._value_on(target) if target in board.pieces else 0)
                is_guarded = other.attacks >> target & 1
                found.append((16 * (gain - prize * is_guarded), gain, Move(origin, target, code)))
        return found

    def _value_on(self, square: chess.Square) -> int:
        piece = self._state.board.pieces[square]
        if piece.kind != "pawn":
            return self._profiles[piece].value
        # One about to promote is worth far more.
        return PAWN_VALUE * (3 if square >> 3 == (6 if piece.color else 1) else 1)

    def _promotion(self) -> str | None:
        allowed = self._state.hands[self._state.turn].promotions()
        return next((c for c in self._strongest_first[self._state.turn] if c in allowed), None)
