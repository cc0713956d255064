"""What the moves share."""

from abc import abstractmethod
from collections.abc import Iterable

from larp.base.tabletop.fields import Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import TABLE, Move, Play
from larp.scenes.rules.cortex import turns
from larp.scenes.rules.cortex.state import Actor, State

WHY = Text("why", "What happens in the story?")


class SceneMove(Move[State]):
    def check(self, state: State, who: str) -> None:
        if state.is_over:
            raise Illegal("scene_over", "The scene has ended.")
        if who != TABLE and state.actor(who).has_left:
            raise Illegal("not_in_scene", f"{state.name(who)} has left the scene.")
        self.require(state, who)

    def perform(self, state: State, who: str, values: Values, play: Play) -> None:
        self.apply(state, who, values, play)
        turns.settle(state, play)

    def require(self, state: State, who: str) -> None:
        """Raise Illegal unless it may be made: by default, while a roll is half resolved."""
        require_calm(state)

    @abstractmethod
    def apply(self, state: State, who: str, values: Values, play: Play) -> None: ...


def require_calm(state: State) -> None:
    if state.clash:
        name = state.name(state.clash.action.who)
        raise Illegal("mid_action", f"{name}'s action has to be settled first.")


def require_no_contest(state: State) -> None:
    if state.contest:
        raise Illegal("in_contest", "Turns wait until the contest is decided.")


def require_turn(state: State, who: str) -> None:
    require_calm(state)
    require_no_contest(state)
    if state.actor(who).is_out:
        raise Illegal("out", f"{state.name(who)} is out, and gets no turns.")
    if state.turn != who:
        whose = f"{state.name(state.turn)}'s" if state.turn else "nobody's"
        raise Illegal("not_your_turn", f"It is {whose} turn.")


def require_endings_settled(actors: Iterable[Actor]) -> None:
    for actor in actors:
        if actor.condition.awaits_ending:
            problem = f"{actor.name}'s trauma is past d12. Confirm their end or spare them first."
            raise Illegal("ending_unsettled", problem)


def named(actors: Iterable[Actor]) -> list[Option]:
    return [Option(each.who, f"{each.name} (out)" if each.is_out else each.name) for each in actors]


def others(state: State, who: str) -> list[Actor]:
    """Everyone else, likely targets first: the other side, and those who are still in."""
    is_npc = state.actor(who).is_npc
    found = (each for each in state.present if each.who != who and not each.condition.is_ended)
    return sorted(found, key=lambda each: (each.is_out, each.is_npc == is_npc))


def because(values: Values, otherwise: str) -> str:
    return str(values["why"] or otherwise)
