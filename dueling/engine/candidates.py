"""Which actions the search tries below its root."""

import chess
from chess import BB_PAWN_ATTACKS, BB_SQUARES, scan_reversed

from dueling import rules
from dueling.engine.cursor import Cursor
from dueling.engine.evaluation import value_of
from dueling.rules import Move, Summon, movegen
from dueling.rules.state import DuelState

_SUMMONS_TRIED = 2
_FAIR_TRADE = 200


class Candidates:
    def __init__(self, state: DuelState) -> None:
        self._state = state
        self._strongest_first = {
            color: [formula.code for formula in sorted(hand.unbanned, key=value_of, reverse=True)]
            for color, hand in state.hands.items()
        }

    def actions(self) -> list[rules.Action]:
        """All legal moves, but only the strongest summons and promotion. Empty only if all are."""
        state = self._state
        actions = movegen.legal_actions(state)
        hand, pawns = state.hands[state.turn], state.board.base.pawns
        far_ranks = chess.BB_RANK_7 if state.turn else chess.BB_RANK_2
        if not state.summons_in_play and not pawns & far_ranks:
            return actions
        castable, best = hand.castable(), self._promotion()
        codes = [code for code in self._strongest_first[state.turn] if code in castable]
        del codes[_SUMMONS_TRIED:]
        return [
            action
            for action in actions
            if (isinstance(action, Summon) and action.code in codes)
            or (isinstance(action, Move) and action.promotion in (None, best))
        ] or actions

    def forcing(self, cursor: Cursor, least_gain: int) -> list[tuple[int, int, Move]]:
        """Captures and promotions that gain enough at little risk, best first. Some are illegal."""
        state = self._state
        board, color, pieces, values = state.board, state.turn, cursor.pieces, cursor.values
        occupied, enemies = board.occupied, board.occupied_co[not color]
        own_pawns, promoting = board.base.pawns & ~enemies, state.hands[color].promotion_squares
        found, guarded = [], None
        for origin in scan_reversed(board.occupied_co[color]):
            mask = BB_SQUARES[origin]
            if mask & own_pawns:
                ahead = (mask << 8 if color else mask >> 8) & promoting & ~occupied
                targets = BB_PAWN_ATTACKS[color][origin] & enemies | ahead
            elif mask & board.base.kings:
                targets = chess.BB_KING_ATTACKS[origin] & enemies
            else:
                reach = board.tables[pieces[origin]][origin]
                targets = reach.capture_span & enemies and reach.attacks(occupied) & enemies
            if not targets:
                continue
            promotion = None
            if mask & own_pawns and targets & promoting and not (promotion := self._promotion()):
                continue
            for target in scan_reversed(targets):
                move = Move(origin, target, promotion)
                if (gain := cursor.gain(move)) <= least_gain:
                    continue
                risked = values[pieces[origin]][origin]
                if risked > gain + _FAIR_TRADE:
                    guarded = self._guarded() if guarded is None else guarded
                    if guarded & BB_SQUARES[target]:
                        continue
                found.append((gain - risked // 16, gain, move))
        found.sort(key=lambda each: each[0], reverse=True)
        return found

    def _guarded(self) -> chess.Bitboard:
        """Where the opponent's pawns and summons could take back."""
        board, enemy = self._state.board, not self._state.turn
        pawns = board.base.pawns & board.occupied_co[enemy]
        ahead = (pawns << 8 if enemy else pawns >> 8) & chess.BB_ALL
        guarded = chess.shift_left(ahead) | chess.shift_right(ahead)
        for square in scan_reversed(board.summons(enemy)):
            guarded |= board.reach(square).attacks(board.occupied)
        return guarded

    def _promotion(self) -> str | None:
        allowed = self._state.hands[self._state.turn].promotions()
        return next((c for c in self._strongest_first[self._state.turn] if c in allowed), None)
