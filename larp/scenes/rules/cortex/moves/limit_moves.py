"""Triggering Limits. A player has first chance at their own."""

from collections.abc import Sequence

from larp.base.tabletop.fields import Choice, Field, Option, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.scenes.rules.cortex import limits, purse
from larp.scenes.rules.cortex.moves.base import SceneMove
from larp.scenes.rules.cortex.moves.plot_points import PLOT_POINTS
from larp.scenes.rules.cortex.state import Actor, Hindrance, Pressure, State, Trigger


def _take_own(state: State, actor: Actor, trigger: Trigger, play: Play) -> None:
    if not actor.is_npc and limits.limit_of(actor, trigger).kind != "conscious":
        purse.earn(actor, 1, "for triggering their own Limit", play)
    limits.take_hold(state, actor, trigger, play)


class TriggerLimit(SceneMove):
    kind = "limit"
    label = "Trigger a Limit"
    help = "A player earns 1 PP, except for conscious activation."
    group = PLOT_POINTS

    def choices(self, actor: Actor) -> dict[str, Trigger]:
        return {} if actor.condition.is_ended else limits.triggers(actor)

    def require(self, state: State, who: str) -> None:
        if not self.choices(state.actor(who)):
            raise Illegal("no_limit", f"{state.name(who)} has no Limit left to trigger.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        actor = state.actor(who)
        options = [Option(key, limits.describe(actor, e)) for key, e in self.choices(actor).items()]
        return [Choice("limit", "Limit", options)]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        actor = state.actor(who)
        _take_own(state, actor, self.choices(actor)[values["limit"]], play)


class PressLimit(TriggerLimit):
    kind = "press_limit"
    label = "Call for their Limit"
    help = "They may take it for 1 PP. If they decline, you can spend a doom die on it."
    group = "Referee's rulings"
    needs_referee = True

    def choices(self, actor: Actor) -> dict[str, Trigger]:
        found = super().choices(actor).items()
        return {
            key: each for key, each in found if limits.limit_of(actor, each).kind != "conscious"
        }

    def require(self, state: State, who: str) -> None:
        if state.actor(who).is_npc:
            raise Illegal("players_only", "Trigger an NPC's Limit directly.")
        if state.pressure:
            raise Illegal("limit_pending", "Another Limit is waiting for an answer.")
        super().require(state, who)

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        actor = state.actor(who)
        state.pressure = Pressure(who, self.choices(actor)[values["limit"]])
        limit = limits.describe(actor, state.pressure.trigger)
        play.tell(f"The referee calls for {actor.name}'s Limit: {limit}.")


def _pressure(state: State, *, is_declined: bool) -> Pressure:
    pressure = state.pressure
    if pressure is None:
        raise Illegal("no_limit", "No Limit has been called for.")
    if pressure.is_declined != is_declined:
        has = "has declined" if pressure.is_declined else "has first chance"
        raise Illegal("first_chance", f"{state.name(pressure.who)} {has}.")
    return pressure


class AnswerLimit(SceneMove):
    kind = "answer_limit"
    label = "Answer the call for your Limit"

    def require(self, state: State, who: str) -> None:
        if _pressure(state, is_declined=False).who != who:
            raise Illegal("no_limit", "The Limit that was called for is someone else's.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        label = limits.describe(state.actor(who), _pressure(state, is_declined=False).trigger)
        options = [Option("accept", "Take it, for 1 PP"), Option("decline", "Decline")]
        return [Choice("answer", label, options, help="The referee can force it with doom.")]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        pressure = _pressure(state, is_declined=False)
        if values["answer"] == "accept":
            state.pressure = None
            _take_own(state, state.actor(who), pressure.trigger, play)
        else:
            pressure.is_declined = True
            play.tell(f"{state.name(who)} declines.")


class ForceLimit(SceneMove):
    kind = "force_limit"
    label = "Force the Limit, or let it go"
    is_for_table = True

    def require(self, state: State, who: str) -> None:
        _pressure(state, is_declined=True)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        force = [Option("force", f"Spend a doom d{die}") for die in state.doom[:1]]
        return [Choice("answer", "They declined", [*force, Option("drop", "Let it go")])]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        pressure, state.pressure = _pressure(state, is_declined=True), None
        if values["answer"] == "force":
            purse.spend_doom(state, [purse.ANY_DIE], "on the Limit", play)
            limits.take_hold(state, state.actor(pressure.who), pressure.trigger, play)
        else:
            play.tell("The referee lets it go.")


def _dormant(state: State, who: str) -> dict[str, Hindrance]:
    return {str(each.id): each for each in state.actor(who).hindrances if each.kind == "conscious"}


class Wake(SceneMove):
    kind = "wake"
    label = "Wake a dormant power set"
    help = "Once the condition that switched it off has passed."
    group = PLOT_POINTS

    def require(self, state: State, who: str) -> None:
        if not _dormant(state, who):
            raise Illegal("no_limit", f"{state.name(who)} has no dormant power set.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        options = [Option(key, each.label) for key, each in _dormant(state, who).items()]
        return [Choice("limit", "What has passed", options)]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        limits.lift(state.actor(who), _dormant(state, who)[values["limit"]], play)
