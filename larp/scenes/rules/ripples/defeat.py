"""What becomes of the vanquished."""

from collections.abc import Sequence

from larp.base.tabletop.fields import Choice, Field, Flag, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import sentence
from larp.scenes.rules.ripples.flow import DEFEAT, SceneMove, living, require_no_roll
from larp.scenes.rules.ripples.state import Participant, State


class NarrateDefeat(SceneMove):
    kind = "narrate_defeat"
    label = "Narrate the defeat"
    group = DEFEAT

    def check(self, state: State, who: str) -> None:
        victor = living(state, who)
        if not self._fallen(state, who):
            raise Illegal("no_defeat", f"{victor.name} has no defeat to narrate.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        options = [Option(each.who, each.name) for each in self._fallen(state, who)]
        return [
            Choice("fallen", "Whose", options),
            Text("story", "A defeat that fits", is_required=True, longest=500),
            Flag("to_the_death", "It is meant to kill", help="The referee must confirm a death."),
        ]

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        fallen = state[values["fallen"]]
        fallen.victor, fallen.is_doomed = "", values["to_the_death"]
        play.tell(sentence(f"{state[who].name} defeats {fallen.name}", values["story"]))
        if fallen.is_doomed:
            play.tell(f"{fallen.name}'s life is in the referee's hands.")

    def _fallen(self, state: State, who: str) -> list[Participant]:
        return [each for each in state.living if each.victor == who]


class ConfirmDeath(SceneMove):
    kind = "confirm_death"
    label = "Confirm death"
    group = DEFEAT
    needs_referee = True
    confirm = "This character dies. Are you sure?"

    def check(self, state: State, who: str) -> None:
        someone = living(state, who)
        if someone.standing != "vanquished" and not someone.condition.is_helpless(state.rules):
            raise Illegal("not_vanquished", f"{someone.name} has not been vanquished.")
        require_no_roll(state)

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        someone = state[who]
        someone.condition.is_dead = True
        someone.track, someone.victor, someone.is_doomed = [], "", False
        play.tell(f"{someone.name} dies. The referee confirms it.", tone="bad")


class Spare(SceneMove):
    kind = "spare"
    label = "Rule that they live"
    group = DEFEAT
    needs_referee = True

    def check(self, state: State, who: str) -> None:
        someone = living(state, who)
        if not someone.is_doomed:
            raise Illegal("not_doomed", f"Nobody has asked for {someone.name}'s death.")

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        state[who].is_doomed = False
        play.tell(f"{state[who].name} lives.", tone="good")
