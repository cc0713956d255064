"""Moves about one person's Imbalances, which read the same in a scene and on a sheet."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from larp.base.tabletop.fields import Choice, Field, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Move, Play
from larp.scenes.rules.ripples.flow import SceneMove, living, require_no_roll
from larp.scenes.rules.ripples.harm import vanquish
from larp.scenes.rules.ripples.imbalances import Condition, Imbalance
from larp.scenes.rules.ripples.rules import Rules
from larp.scenes.rules.ripples.state import State
from larp.scenes.rules.system import Person

S = TypeVar("S")


@dataclass(frozen=True)
class Bearer:
    name: str
    condition: Condition
    rules: Rules
    # None on a sheet, where the scene was played on the field and has to be named.
    scene: str | None

    def require_imbalance(self) -> None:
        if not self.condition.imbalances:
            raise Illegal("no_imbalance", f"{self.name} has no Imbalance.")

    def scene_fields(self) -> list[Field]:
        if self.scene is not None:
            return []
        help = "Such as: Saturday night at the ford."
        return [Text("scene", "The scene", is_required=True, longest=120, help=help)]


class Personal:
    """A move about one person, of which `InScene` and `OnSheet` each make a Move."""

    kind: str
    label: str
    help = ""
    group = ""
    needs_referee = False
    confirm = ""
    # Whether it could change the dice or modifiers of a roll that is under way.
    waits_for_rolls = False

    def check(self, bearer: Bearer) -> None:
        bearer.require_imbalance()

    def fields(self, bearer: Bearer) -> Sequence[Field]:
        return ()

    @abstractmethod
    def perform(self, bearer: Bearer, values: Values, play: Play) -> None: ...


class _Adapter(Move[S]):
    def __init__(self, move: Personal) -> None:
        self._move = move
        self.kind, self.label, self.help = move.kind, move.label, move.help
        self.group, self.needs_referee, self.confirm = move.group, move.needs_referee, move.confirm

    @abstractmethod
    def bearer(self, state: S, who: str) -> Bearer: ...

    def check(self, state: S, who: str) -> None:
        self._move.check(self.bearer(state, who))

    def fields(self, state: S, who: str) -> Sequence[Field]:
        return self._move.fields(self.bearer(state, who))


class InScene(_Adapter[State], SceneMove):
    def bearer(self, state: State, who: str) -> Bearer:
        someone = living(state, who)
        return Bearer(someone.name, someone.condition, state.rules, state.scene)

    def check(self, state: State, who: str) -> None:
        super().check(state, who)
        if self._move.waits_for_rolls:
            require_no_roll(state)

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        someone = state[who]
        before = {each.number: each.aggravation for each in someone.condition.imbalances}
        self._move.perform(self.bearer(state, who), values, play)
        if any(
            each.rank >= state.rules.vanquishing_rank
            and each.aggravation > before.get(each.number, 0)
            for each in someone.condition.imbalances
        ):
            vanquish(state, someone, "", play)


class OnSheet(_Adapter[Person[Condition]]):
    def bearer(self, state: Person[Condition], who: str) -> Bearer:
        return Bearer(state.name, state.condition, Rules.of(state.settings), None)

    def perform(self, state: Person[Condition], who: str, values: Values, play: Play) -> None:
        self._move.perform(self.bearer(state, who), values, play)


def imbalance_field(imbalances: Sequence[Imbalance]) -> Choice:
    options = [Option(str(each.number), each.name, help=each.severity) for each in imbalances]
    return Choice("imbalance", "Imbalance", options)
