"""A puzzle on the study board. It only reads the stored proof, and searches nothing."""

from collections.abc import Iterable

import chess

from dueling import rules
from dueling.puzzles.descriptions import describe_goal
from dueling.puzzles.finding.proof import Turn
from dueling.puzzles.queries import SeenPuzzle
from dueling.rules.status import Status
from dueling.table.board import Illegal
from dueling.table.study_board import Marks, Remark, StudyBoard, WrongAction
from larp.base.words import counted


class PuzzleBoard(StudyBoard):
    def __init__(self, seen: SeenPuzzle) -> None:
        self.seen, self.puzzle = seen, seen.puzzle
        formulas = {code: rules.Formula.from_json(code, card) for code, card in seen.cards.items()}
        posed = self.puzzle.posed
        super().__init__(
            posed.setup(formulas),
            seen.cards,
            posed.position,
            sides=(self.puzzle.side,),
            opening=describe_goal(self.puzzle),
        )
        self.prompt = f"{self.puzzle}."

    @property
    def is_solved(self) -> bool:
        return self.line == self.puzzle.line

    def follow(self, line: Iterable[str]) -> None:
        """Take up the solution at one of the solver's turns. Any other line is refused alike."""
        line = list(line)
        if len(line) % 2 or line != self.puzzle.line[: len(line)]:
            message = "Send the line of an earlier answer, from before any wrong action."
            raise Illegal("wrong_line", message)
        super().follow(line)
        if line:
            self.prompt = f"Now mate in {self.puzzle.mate_in - len(line) // 2}."

    def answer(self, text: str) -> bool:
        """Play the solver's action and the reply to it, and return whether it was right.

        Raises Illegal, or `WrongAction` for one that needs no reply to show that it fails.
        """
        turn, left = self._turn(), self.puzzle.mate_in - len(self.line) // 2
        action = str(self.play(text, self.sides))
        if action != turn["action"]:
            self._refute(turn["escapes"].get(action), left)
            return False
        if turn["reply"]:
            self.play(turn["reply"])
            self.prompt = f"Now mate in {left - 1}."
            self.remark = Remark("good", "That is it.", self.now.text)
        else:
            self._end(Remark("good", "Solved!", self.now.text))
        return True

    def hint(self) -> None:
        """Ring the piece to move, or the square to summon on."""
        duel = self.resume()
        action = duel.parse_action(self._turn()["action"])
        if isinstance(action, rules.Move):
            square, kind = action.from_square, duel.position.pieces[action.from_square].kind
            name = self.seen.cards[kind]["name"] if kind in self.seen.cards else kind
            words = f"Move the {name} on {chess.square_name(square)}."
        else:
            assert isinstance(action, rules.Summon)
            square = action.square
            words = f"Summon something on {chess.square_name(square)}."
        self.marks = Marks(hint=[chess.square_name(square)])
        self.remark = Remark("plain", "Hint.", words)

    def play_solution(self) -> list[str]:
        """Play the rest of the solution, and return each action in words."""
        sentences = []
        for action in self.puzzle.line[len(self.line) :]:
            self.play(action)
            sentences.append(self.now.text)
        self._end(Remark("plain", "The solution.", " ".join(sentences)))
        return sentences

    def _turn(self) -> Turn:
        turn: Turn = self.puzzle.solution[len(self.line) // 2]
        return turn

    def _refute(self, escape: str | None, left: int) -> None:
        if self.now.is_over:
            is_stalemate = self.now.status == Status.STALEMATE
            words = "That is stalemate: no move, but no check." if is_stalemate else "That draws."
        elif escape is None:
            raise WrongAction("That gives no check, so it cannot be mate. Try another.")
        else:
            self.play(escape)
            after = f"Now there is no mate in {counted(left - 1, 'move')}."
            words = f"{self.now.text} {after if left > 1 else 'So it was check, but not mate.'}"
        self._end(Remark("bad", "Not quite.", words))
        self.prompt = "Try again."

    def _end(self, remark: Remark) -> None:
        self.remark, self.sides, self.prompt = remark, (), ""
