"""A study board on which White moves again and again, and no wizard need stand."""

from collections.abc import Sequence

import chess

from dueling import rules
from dueling.rules import notation
from dueling.rules.move_refusal import movement_refusal
from dueling.rules.narration import describe_move, piece_on
from dueling.rules.state import DuelState
from dueling.rules.status import Status
from dueling.table import views
from dueling.table.board import Illegal, judged
from dueling.table.shown import revealed_cards
from dueling.table.snapshot import Snapshot, square_names
from dueling.table.study_board import StudyBoard, WrongAction
from dueling.table.views import Json


class SoloBoard(StudyBoard):
    """Only White's piece that is not a pawn moves, or else its one pawn. There is no check."""

    def _begin(
        self, start: rules.Position | None, earlier: Sequence[rules.Position], text: str
    ) -> Snapshot:
        assert start is not None
        self._state = DuelState(self.setup, start)
        own = [square for square, piece in start.pieces.items() if piece.color == chess.WHITE]
        self._mover = min(own, key=lambda square: start.pieces[square].kind == "pawn")
        return self._snapshot(text, [])

    def _advance(self, text: str) -> tuple[rules.Action, Snapshot]:
        state = self._state
        with judged():
            move = notation.parse_action(text, self.setup.white.grimoire)
        if not isinstance(move, rules.Move) or move.promotion:
            raise Illegal("malformed", "Here a move is written as two squares, such as e1e2.")
        if move.from_square != self._mover:
            only = f"Only the {piece_on(state, self._mover)} moves in this step."
            raise WrongAction(only, square_names([self._mover]))
        with judged():
            if refusal := movement_refusal(state, move):
                raise refusal
        sentence = f"The {piece_on(state, self._mover)} {describe_move(state, move)}."
        state.push(move)
        state.turn, state.en_passant, state.quiet_plies = chess.WHITE, None, 0
        self._mover = move.to_square
        return move, self._snapshot(sentence, [move.from_square, move.to_square])

    def _overview(self) -> Json:
        moves = (rules.Move(self._mover, target) for target in chess.SQUARES)
        targets = [move.to_square for move in moves if not movement_refusal(self._state, move)]
        return {
            "moves": {chess.square_name(self._mover): square_names(targets)},
            "formulas": revealed_cards(self),
            "stand_ins": [],
            "move_list": [],
            "tradition_rules": views.tradition_rules(self.setup.tradition),
        }

    def _hands(self) -> Json:
        return {}

    def _snapshot(self, text: str, last: list[chess.Square]) -> Snapshot:
        position, pools = self._state.snapshot().to_json(), {"white": 0, "black": 0}
        return Snapshot(text, position, Status.PLAYING, None, pools, square_names(last), [])
