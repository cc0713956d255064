"""Chases and timed actions."""

from collections.abc import Sequence

from larp.base.tabletop.fields import Choice, Choices, Field, Number, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.scenes.rules.cortex import chases, steps
from larp.scenes.rules.cortex.moves.actions import OTHER_ACTIONS, RolledAction, opposition
from larp.scenes.rules.cortex.moves.base import WHY, SceneMove, because, named, require_calm
from larp.scenes.rules.cortex.state import (
    PURSUERS,
    QUARRY,
    Actor,
    Aim,
    Chase,
    Obstacle,
    State,
    other_side,
)

CHASES = "Chases and timed actions"
_MODE_HELP = {
    "track": "Each success moves one die a step, to escape or capture.",
    "live": "The die is distance. It shields both sides, and effect dice shift it.",
    "complication": "Push a complication on the other side past d12.",
    "asset": "Push your own asset past d12. It suits crowds.",
    "contest": "Beat the other side's last total, or drop out.",
}


def _chase_of(state: State, who: str) -> Chase:
    if state.chase is None or not state.chase.side_of(who):
        raise Illegal("no_chase", f"{state.name(who)} is in no chase.")
    return state.chase


class StartChase(SceneMove):
    kind = "start_chase"
    label = "Start a chase"
    group = CHASES
    is_for_table = True

    def require(self, state: State, who: str) -> None:
        require_calm(state)
        if state.chase:
            raise Illegal("in_chase", "A chase is already on.")
        if len(state.able) < 2:
            raise Illegal("no_runners", "A chase needs two who can act.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        modes = [Option(key, name, help=_MODE_HELP[key]) for key, name in chases.MODES.items()]
        npcs = [each.who for each in state.able if each.is_npc]
        players = [each.who for each in state.able if not each.is_npc]
        tracked = ("mode", ("track", "live"))
        return [
            Choice("mode", "Mode", modes),
            Choices(QUARRY, "Quarry", named(state.able), least=1, default=npcs),
            Choices(PURSUERS, "Pursuers", named(state.able), least=1, default=players),
            Choice("die", "The chase die starts at", steps.options(), "d8", shown_if=tracked),
        ]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        sides = {side: list(values[side]) for side in (QUARRY, PURSUERS)}
        for each in sides[QUARRY]:
            if each in sides[PURSUERS]:
                raise Illegal.value(PURSUERS, f"{state.name(each)} cannot be on both sides.")
        state.chase = Chase(values["mode"], sides, steps.read(values["die"]))
        quarry, pursuers = (" and ".join(map(state.name, each)) for each in sides.values())
        play.tell(f"A chase begins: {pursuers} after {quarry}.", tone="heading")
        play.tell(f"{chases.MODES[values['mode']]} chase. {_MODE_HELP[values['mode']]}")


class Race(RolledAction):
    kind = "chase"
    label = "Flee or pursue"
    help = "Roll to gain ground in the chase."
    suits_live_die = True

    def require(self, state: State, who: str) -> None:
        chase = _chase_of(state, who)
        if not state.contest:
            super().require(state, who)
            return
        require_calm(state)
        if state.actor(who) not in chases.runners(state, chase, chase.rolling):
            raise Illegal("not_your_turn", f"The next roll is for one of the {chase.rolling}.")

    def opponents(self, state: State, who: str) -> Sequence[Actor]:
        chase = _chase_of(state, who)
        rivals = chases.runners(state, chase, other_side(chase.side_of(who)))
        return [] if state.contest else rivals

    def aim_fields(self, state: State, who: str) -> Sequence[Field]:
        rivals = self.opponents(state, who)
        if _chase_of(state, who).mode == "asset":
            return [opposition(state, who, rivals, rivals[0].who)]
        return [Choice("target", "Against", named(rivals))] if rivals else []

    def targets(self, state: State, who: str, values: Values) -> list[str]:
        return [] if state.contest else [values["target"]]

    def aim(self, state: State, who: str, values: Values) -> Aim:
        return Aim("chase")

    def story(self, state: State, who: str, values: Values) -> str:
        return "flees" if _chase_of(state, who).side_of(who) == QUARRY else "gives chase"


class Run(SceneMove):
    kind = "run"
    label = "Just keep running"
    help = "It is free, and leaves the distance alone."
    group = OTHER_ACTIONS

    def require(self, state: State, who: str) -> None:
        require_calm(state)
        if _chase_of(state, who).mode != "live" or state.actor(who).is_out:
            raise Illegal(
                "no_chase", "Plain running is for those on their feet in a Live die chase."
            )

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return [WHY]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        play.tell(f"{state.name(who)} keeps running. {values['why']}".strip())


class EndChase(SceneMove):
    kind = "end_chase"
    label = "Break off the chase"
    group = CHASES
    is_for_table = True

    def require(self, state: State, who: str) -> None:
        require_calm(state)
        if not state.chase:
            raise Illegal("no_chase", "No chase is on.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return [WHY]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        state.chase = None
        play.tell(because(values, "The chase breaks off."), tone="heading")


class StartTimer(SceneMove):
    kind = "timed"
    label = "Start a timed action"
    help = "A round in which someone has already acted does not count."
    group = CHASES
    is_for_table = True

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return [
            Text("name", "Obstacle", is_required=True, longest=60),
            Text("consequence", "What follows if time runs out", is_required=True),
            Choice("die", "Its die", steps.options(), steps.rating(state.rules.obstacle_die)),
            Number("rounds", "Rounds", 1, 20, state.rules.timed_rounds),
        ]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        name, die, consequence = values["name"], values["die"], values["consequence"]
        is_fresh = not any(each.has_acted for each in state.actors)
        last = state.round + values["rounds"] - is_fresh
        state.obstacles.append(Obstacle(state.new_id(), name, steps.read(die), last, consequence))
        play.tell(f"{name} {die} must be gone by the end of round {last}, or else: {consequence}")
