from abc import abstractmethod
from copy import deepcopy
from datetime import UTC, datetime

from larp.base.tabletop.dice import Dice
from larp.base.tabletop.fields import Field, Flag, Number, Option, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Moment, Move, Play
from larp.scenes.rules.mage_blade import flow
from larp.scenes.rules.mage_blade.fighter import Fighter
from larp.scenes.rules.mage_blade.state import State

_ANY_MOMENT = Moment(datetime.min.replace(tzinfo=UTC), "")


class SceneMove(Move[State]):
    """A move in a scene, after which play goes on until someone has a choice or a roll."""

    # The wait that it answers, if any.
    step = ""

    def check(self, state: State, who: str) -> None:
        wait = flow.awaited(state)
        if self.step and (wait.step != self.step or (who and who not in wait.who)):
            raise not_now(state)

    @abstractmethod
    def act(self, state: State, who: str, values: Values, play: Play) -> None: ...

    def perform(self, state: State, who: str, values: Values, play: Play) -> None:
        self.act(state, who, values, play)
        flow.advance(state, play)

    def rehearse(self, state: State, who: str, values: Values) -> State:
        """A copy on which it has been made, for the odds of a move that rolls nothing itself."""
        copy = deepcopy(state)
        self.act(copy, who, values, Play(Dice(), _ANY_MOMENT))
        return copy


def not_now(state: State) -> Illegal:
    waiting = flow.describe(state, flow.awaited(state))
    return Illegal("not_now", f"Not now. {waiting}.")


def require_no_hit(state: State) -> None:
    if state.hits or state.saves:
        raise not_now(state)


def require_no_pass(state: State) -> None:
    require_no_hit(state)
    if state.round:
        raise Illegal("in_a_pass", "This must wait until the pass is over, or the conflict stops.")


def modifier_field(*, is_advanced: bool = True) -> Number:
    return Number(
        "modifier",
        "Modifier to the TN",
        least=-20,
        most=20,
        default=0,
        help="For circumstances, as the referee says.",
        is_advanced=is_advanced,
    )


def follow_up_fields(fighter: Fighter) -> list[Field]:
    label = f"Use the follow-up modifier of {fighter.follow_up:+}"
    return [Flag("follow_up", label, default=True)] if fighter.follow_up else []


def people(fighters: list[Fighter]) -> list[Option]:
    return [Option(each.who, each.name) for each in fighters]


def skill_options(fighter: Fighter) -> list[Option]:
    skills = sorted(fighter.build.skills.items())
    return [Option("", "No skill"), *(Option(name, f"{name} {rank}") for name, rank in skills)]
