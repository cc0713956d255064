"""Who goes next, and the referee's ways past a wait."""

from collections.abc import Sequence

from larp.base.tabletop.fields import Choice, Field, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import TABLE, Play
from larp.scenes.rules.cortex import turns
from larp.scenes.rules.cortex.moves.actions import OTHER_ACTIONS
from larp.scenes.rules.cortex.moves.base import (
    SceneMove,
    named,
    require_calm,
    require_no_contest,
    require_turn,
)
from larp.scenes.rules.cortex.state import State

RUNNING = "Run the scene"


def _require_someone_next(state: State) -> None:
    require_calm(state)
    require_no_contest(state)
    if not [each for each in turns.yet_to_act(state) if each.who != state.turn]:
        raise Illegal("nobody_next", "Nobody else is left to act in this round.")


class ChooseNext(SceneMove):
    kind = "next"
    label = "Choose who goes next"

    def require(self, state: State, who: str) -> None:
        if state.turn:
            raise Illegal("mid_turn", f"{state.name(state.turn)} has yet to finish their turn.")
        if state.chooser != who:
            name = "The referee" if state.chooser == TABLE else state.name(state.chooser)
            raise Illegal("not_your_choice", f"{name} chooses who goes next.")
        _require_someone_next(state)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        waiting = [each for each in turns.yet_to_act(state) if each.who != state.turn]
        waiting.sort(key=lambda each: each.who == state.chooser)
        return [Choice("actor", "Who acts", named(waiting))]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        turns.begin_turn(state, state.actor(values["actor"]), play)


class ChooseFirst(ChooseNext):
    kind = "start"
    label = "Choose who acts"
    is_for_table = True


class GiveTurn(ChooseFirst):
    kind = "give_turn"
    label = "Give the turn to someone"
    help = "Whoever has it now can still act later in the round."
    group = RUNNING

    def require(self, state: State, who: str) -> None:
        _require_someone_next(state)
        if not state.turn and state.chooser == TABLE:
            raise Illegal("already_choosing", "It is already your choice who acts.")


class Pass(SceneMove):
    kind = "pass"
    label = "Pass"
    group = OTHER_ACTIONS

    def require(self, state: State, who: str) -> None:
        require_turn(state, who)

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        play.tell(f"{state.name(who)} lets the moment pass.")
        turns.end_turn(state)


class CallOff(SceneMove):
    kind = "call_off"
    label = "Call off this action"
    help = "What has not landed comes to nothing, and the turn is used. Undo gives back its costs."
    group = RUNNING
    is_for_table = True

    def require(self, state: State, who: str) -> None:
        if not state.clash:
            raise Illegal("no_action", "No action is under way.")

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        play.tell("The referee calls off the action.")
        state.clash = None
        if not state.contest:
            turns.end_turn(state)
