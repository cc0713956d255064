"""A lesson's steps, and how each answers a learner's action. Nothing here needs Django."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import chess

from dueling import rules
from dueling.lessons.courses import Course
from dueling.lessons.solo_board import SoloBoard
from dueling.rules.formula import LARGEST_NUMBER
from dueling.rules.words import count, join
from dueling.table import views
from dueling.table.board import Illegal
from dueling.table.snapshot import square_names
from dueling.table.study_board import Marks, Remark, StudyBoard, WrongAction
from dueling.table.views import Json

NAMES = ("You", "Your opponent")
# What a newcomer may not know, after the rules' own reason.
_TIPS = {
    "wizard_attacked": "Your wizard must always end your move safe.",
    "salute": "Choose a peaceful move.",
    "outside_zone": "Tap it again, and then a square with a dot.",
    "blocked": "Find another way.",
}
_EXPLAINED_BY_THE_CARD = ("cannot_reach", "move_only", "capture_only")
# The board acts on these, or they are no move at all.
_PASSED_ON = ("promotion_needed", "malformed", "duel_over", "wrong_action")


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """One step of a lesson. The learner plays White."""

    instruction: str
    praise: str
    # By code. They are the grimoire of both sides.
    cards: Mapping[str, Json]
    pool: int = 0
    # Whether an arrow shows the first move unasked.
    is_led: bool = False

    @property
    def setup(self) -> rules.Setup:
        return arcane_setup(self.cards, self.pool)

    @abstractmethod
    def open(self) -> StudyBoard:
        """The board at the step's start."""

    @abstractmethod
    def is_solved(self, board: StudyBoard) -> bool: ...

    @abstractmethod
    def next_action(self, board: StudyBoard) -> rules.Action | None:
        """An action that leads to the goal, if one does."""

    @abstractmethod
    def _stars(self, board: StudyBoard) -> Sequence[str]: ...

    @abstractmethod
    def _play(self, board: StudyBoard, text: str) -> None: ...

    def respond(self, board: StudyBoard, text: str) -> None:
        """Play the learner's action and any reply. Raises Illegal, and spoils the board, if not."""
        if self.is_solved(board):
            raise Illegal("duel_over", "This step is done.")
        try:
            self._play(board, text)
        except Illegal as refusal:
            if refusal.code in _PASSED_ON:
                raise
            message = f"{refusal.message} {_tip(board, refusal)}".strip()
            raise WrongAction(message, refusal.squares) from refusal

    def dress(self, board: StudyBoard) -> None:
        """Give the board its instruction and its stars, or its praise."""
        board.prompt = self.instruction
        if self.is_solved(board):
            board.sides, board.remark = (), Remark("good", "Well done.", self.praise)
            return
        lead = self.next_action(board) if self.is_led and not board.line else None
        board.marks = Marks(goal=self._stars(board), arrows=marks_for(lead).arrows)


@dataclass(frozen=True, kw_only=True)
class Run(Exercise):
    """Take one piece, of this `kind`, round a course."""

    course: Course
    kind: str

    def open(self) -> StudyBoard:
        start, opening = self.course.position(self.kind), "Tap your piece to see where it can go."
        return SoloBoard(self.setup, self.cards, start, names=NAMES, opening=opening)

    def is_solved(self, board: StudyBoard) -> bool:
        return self._rest(board).is_done

    def next_action(self, board: StudyBoard) -> rules.Action | None:
        rest = self._rest(board)
        way = rest.solve()
        return rules.Move(rest.start, way[0]) if way else None

    def _stars(self, board: StudyBoard) -> Sequence[str]:
        return square_names(sorted(self._rest(board).stars))

    def _play(self, board: StudyBoard, text: str) -> None:
        before = self._rest(board)
        board.play(text)
        rest = self._rest(board)
        if rest.solve() is None:
            raise self._dead_end(rest)
        if len(rest.stars) < len(before.stars):
            left = count(len(rest.stars) - rest.spare, "star")
            board.remark = Remark("good", "Good.", f"{left.capitalize()} to go.")

    def _rest(self, board: StudyBoard) -> Course:
        course = self.course
        for step in board.log.standing[1:]:
            course = course.after(chess.parse_square(step.effects["last_squares"][1]))
        return course

    def _dead_end(self, rest: Course) -> WrongAction:
        lost = [
            star
            for star in sorted(rest.stars)
            if Course(rest.movement, rest.start, frozenset([star]), rest.pawns).solve() is None
        ]
        names, here = square_names(lost), chess.square_name(rest.start)
        missed = f"the star on {join(names, 'or')}" if lost else "all of the stars"
        piece = self.cards[self.kind]["name"] if self.kind in self.cards else self.kind
        message = f"That move is allowed, but from {here} the {piece} could never reach {missed}."
        return WrongAction(message, names)


Judge = Callable[[rules.Duel, rules.Action], WrongAction | None]
"""Given the duel after an action, says what is wrong with it."""


@dataclass(frozen=True, kw_only=True)
class Task(Exercise):
    """Find a right action under the whole rules."""

    start: rules.Position
    judge: Judge = lambda duel, action: None
    stars: Sequence[str] = ()
    # With none, one right action finishes it. With one, Black musters in between.
    until: Callable[[rules.Duel], bool] | None = None
    opening: str = "Tap a piece to see where it can go."

    def open(self) -> StudyBoard:
        return StudyBoard(self.setup, self.cards, self.start, names=NAMES, opening=self.opening)

    def is_solved(self, board: StudyBoard) -> bool:
        if not board.line:
            return False
        duel = board.resume()
        if self.until:
            return self.until(duel)
        first = rules.Duel(self.setup, self.start)
        return self.judge(first, first.push_text(board.line[0])) is None

    def next_action(self, board: StudyBoard) -> rules.Action | None:
        duel = board.resume()
        actions = sorted(duel.legal_actions(), key=lambda action: _preference(duel, action))
        for action in actions if duel.to_act == chess.WHITE else ():
            duel.push(action)
            fault = self.judge(duel, action)
            duel.pop()
            if fault is None:
                return action
        return None

    def _stars(self, board: StudyBoard) -> Sequence[str]:
        return self.stars

    def _play(self, board: StudyBoard, text: str) -> None:
        action = board.play(text, ["white"])
        if fault := self.judge(board.resume(), action):
            raise fault
        while self.until and (reply := muster_reply(board.resume())):
            board.play(str(reply))


@dataclass(frozen=True)
class Lesson:
    # A word in lower case, or a formula's code.
    key: str
    title: str
    steps: Sequence[Exercise]
    # A formula's. Progress on another movement does not count.
    movement: str = ""
    # How the campaign's other traditions differ from what it teaches.
    notes: Sequence[str] = ()


def arcane_setup(cards: Mapping[str, Json], pool: int) -> rules.Setup:
    grimoire = {code: rules.Formula.from_json(code, card) for code, card in cards.items()}
    duelist = rules.Duelist(pool, grimoire)
    return rules.Setup(rules.TRADITIONS["arcane"], duelist, duelist)


def muster_reply(duel: rules.Duel) -> rules.Action | None:
    """Black's action, if it is to muster: one summon, and then done."""
    if duel.to_act == chess.WHITE or not duel.position.muster:
        return None
    summons = [action for action in duel.legal_actions() if isinstance(action, rules.Summon)]
    if duel.position.cast[chess.BLACK] or not summons:
        return rules.DONE
    return min(summons, key=lambda summon: _preference(duel, summon))


def marks_for(action: rules.Action | None) -> Marks:
    """An arrow for a move, or a ring for a summon."""
    if isinstance(action, rules.Move):
        start, end = square_names([action.from_square, action.to_square])
        return Marks(arrows=[(start, end)])
    return Marks(hint=square_names([action.square] if isinstance(action, rules.Summon) else []))


def advice_for(action: rules.Action, cards: Mapping[str, Json]) -> str:
    """What to tap to play an action."""
    if isinstance(action, rules.Summon):
        square = chess.square_name(action.square)
        return f"Tap the {cards[action.code]['name']} in your hand, and then {square}."
    if not isinstance(action, rules.Move):
        return "Press “I am done”."
    start, end = square_names([action.from_square, action.to_square])
    choice = f" Choose the {cards[action.promotion]['name']}." if action.promotion else ""
    return f"Tap {start}, and then {end}.{choice}"


def _preference(duel: rules.Duel, action: rules.Action) -> tuple[int, int, str]:
    """Being done first, then the dearest summon or promotion, nearest to the d-file."""
    if not isinstance(action, rules.Move | rules.Summon):
        return -LARGEST_NUMBER - 1, 0, ""
    code = action.code if isinstance(action, rules.Summon) else action.promotion
    square = action.square if isinstance(action, rules.Summon) else action.to_square
    cost = duel.setup.white.grimoire[code].cost if code else 0
    return -cost, abs(chess.square_file(square) - 3), str(action)


def _tip(board: StudyBoard, refusal: Illegal) -> str:
    if refusal.code not in _EXPLAINED_BY_THE_CARD:
        return _TIPS.get(refusal.code, "")
    kind = board.now.position["pieces"][refusal.squares[0]].partition(" ")[2]
    if kind == "pawn":
        return "A pawn steps straight forward, and captures diagonally forward."
    words: str = views.drawn_card(views.card(board, ["white"], kind))["words"]
    return (
        f"It {words[0].lower()}{words[1:]}" if words.count(".") == 1 else "Tap it to see its moves."
    )
