"""A board that is stored nowhere: a setup, a start, and a line that the page sends each time."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Literal
from uuid import uuid4

from dueling import rules
from dueling.table import changes, views
from dueling.table.board import Board, Illegal, judged
from dueling.table.kinds import PLAY, START
from dueling.table.sides import SIDES
from dueling.table.snapshot import Snapshot
from dueling.table.views import Json
from larp.base.refusals import Conflict
from larp.campaign.matches.steps import Step, Steps

# Every request plays the whole line again.
LONGEST_LINE = 200


@dataclass(frozen=True)
class Marks:
    """What is drawn on a board, by squares' names: stars, rings, and arrows from and to."""

    goal: Sequence[str] = ()
    hint: Sequence[str] = ()
    arrows: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class Remark:
    """What is said under the board, in place of the last action's words."""

    tone: Literal["good", "bad", "plain"]
    heading: str
    text: str


class WrongAction(Illegal):
    """An action that the rules allow, but that is not what was asked for."""

    def __init__(self, message: str, squares: Sequence[str] = ()) -> None:
        super().__init__("wrong_action", message, squares=squares)


class StudyBoard(Board):
    """A board on which the viewer plays `sides`, from `start` or else the tradition's start.

    `setup` must hold only formulas that the viewer may know, and `cards` has the card of each.
    `earlier` are the positions that count toward repetition. Set `prompt` to replace the words
    for whose turn it is, and empty `sides` to end play. Raises Illegal for an impossible start.
    """

    def __init__(
        self,
        setup: rules.Setup,
        cards: Mapping[str, Json],
        start: rules.Position | None = None,
        *,
        sides: Iterable[str] = ("white",),
        names: tuple[str, str] = ("White", "Black"),
        opening: str = "",
        earlier: Sequence[rules.Position] = (),
    ) -> None:
        super().__init__(str(uuid4()), {"setup": setup.to_json(), "cards": cards}, Steps([]))
        self.setup = setup
        self.known_plays = {}
        self.sides = self.own_sides = tuple(sides)
        self.names = dict(zip(SIDES, names, strict=True))
        self.prompt = ""
        self.remark: Remark | None = None
        self.marks = Marks()
        self._record(changes.Change(START, {}, self._begin(start, earlier, opening)))

    @property
    def line(self) -> list[str]:
        """The actions so far, in canonical notation."""
        return [step.data["action"] for step in self.log.standing if step.kind == PLAY]

    def resume(self) -> rules.Duel:
        return rules.Duel(self.setup, self._duel.position, self._duel.earlier)

    def follow(self, line: Iterable[str]) -> None:
        """Play actions for either side. Raises Illegal."""
        for text in line:
            self.play(text)

    def play(self, text: str, sides: Iterable[str] | None = None) -> rules.Action:
        """Play an action for one of `sides`, or else for whoever is to act. Raises Illegal."""
        sides = tuple(SIDES if sides is None else sides)
        if not sides:
            raise Illegal("duel_over", "There is nothing more to play here.")
        if self.log.number >= LONGEST_LINE:
            raise Conflict("too_long", f"A line has at most {LONGEST_LINE} actions.")
        self.require_turn(text, sides)
        action, snapshot = self._advance(text)
        self._record(changes.Change(PLAY, {"action": str(action)}, snapshot))
        return action

    def state(self) -> Json:
        """All that the page needs, so that it asks for no hand, card or history."""
        return {
            **views.board_state(self, self._overview()),
            **{side: {"name": self.names[side], **views.pool_state(self, side)} for side in SIDES},
            "own_sides": list(self.own_sides),
            "acts_for": list(self.sides),
            "line": self.line,
            "steps": [views.past_state(step) | {"clock": None} for step in self.log.standing],
            "hands": self._hands(),
            "cards": {
                code: views.drawn_card(card)
                for code, card in views.known_cards(self, self.own_sides).items()
            },
            "prompt": self.prompt,
            "remark": self.remark and asdict(self.remark),
            "marks": asdict(self.marks),
        }

    def _begin(
        self, start: rules.Position | None, earlier: Sequence[rules.Position], text: str
    ) -> Snapshot:
        with judged():
            self._duel = rules.Duel(self.setup, start, earlier)
        return Snapshot.of(self._duel, text)

    def _advance(self, text: str) -> tuple[rules.Action, Snapshot]:
        action = self.read_action(self._duel, text)
        with judged():
            sentence = self._duel.describe(action)
        self._duel.push(action)
        return action, Snapshot.of(self._duel, f"{sentence}.", action)

    def _overview(self) -> Json:
        return views.work_out(self)

    def _hands(self) -> Json:
        return {side: views.hand_cards(self, side) for side in self.sides if not self.now.is_over}

    def _record(self, change: changes.Change) -> None:
        self.log.take_in(
            Step(
                number=self.log.number + 1,
                kind=change.kind,
                is_aside=False,
                actor_id=0,
                actor_name="",
                at=datetime.now(UTC),
                text=change.snapshot.text,
                raw_data=json.dumps(change.data),
                raw_effects=json.dumps(change.snapshot.to_json()),
            )
        )
