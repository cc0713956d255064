"""The referee's rulings: rest, corrections, story acts and endings."""

from collections.abc import Sequence

from larp.base.tabletop.fields import Choice, Field, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.scenes.rules.cortex import corrections, limits, outcomes, steps
from larp.scenes.rules.cortex.moves.base import SceneMove, require_calm
from larp.scenes.rules.cortex.moves.order import RUNNING
from larp.scenes.rules.cortex.state import Actor, Asset, Complication, Hindrance, State


class Rest(SceneMove):
    kind = "rest"
    label = "Everyone rests"
    help = "All stress steps back, and a type that was stressed out clears."
    group = RUNNING
    is_for_table = True

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        is_new_act = self.kind == NewAct.kind
        play.tell("A new act" if is_new_act else "A rest", tone="heading")
        for actor in state.present:
            corrections.mend(actor.condition, actor.name, play, is_new_act=is_new_act)


class NewAct(Rest):
    kind = "new_act"
    label = "Begin a new act"
    help = "All trauma steps back."


class Ruling(SceneMove):
    group = "Referee's rulings"
    needs_referee = True


class Correct(Ruling):
    kind = "correct"
    label = "Correct stress, trauma or plot points"

    def fields(self, state: State, who: str) -> Sequence[Field]:
        actor = state.actor(who)
        return corrections.correction_fields(actor.condition, is_npc=actor.is_npc)

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        corrections.correct(state.actor(who).condition, state.name(who), values, play)


class Grant(Ruling):
    kind = "grant"
    label = "Give a complication or an asset"

    def fields(self, state: State, who: str) -> Sequence[Field]:
        kinds = [
            Option("complication", "A complication"),
            Option("asset", "An asset for the scene"),
        ]
        return [
            Choice("what", "Give", kinds),
            Text("name", "Its name", is_required=True, longest=60),
            Choice("die", "Its die", steps.options(), "d8"),
        ]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        actor, name, sides = state.actor(who), values["name"], steps.read(values["die"])
        if values["what"] == "complication":
            outcomes.complicate(state, actor, name, sides, play)
        else:
            actor.assets.append(Asset(state.new_id(), name, sides, is_kept=True))
            play.tell(f"{actor.name} has an asset for the scene: {name} d{sides}.", tone="good")


def _removable(actor: Actor) -> dict[str, Asset | Complication | Hindrance]:
    # A Backfire comes last, so that it stands for its complication too.
    found: list[Asset | Complication | Hindrance]
    found = [*actor.complications, *actor.assets, *actor.hindrances]
    return {str(each.id): each for each in found}


class Remove(Ruling):
    kind = "remove"
    label = "Remove a complication, asset or Limit"

    def require(self, state: State, who: str) -> None:
        require_calm(state)
        if not _removable(state.actor(who)):
            raise Illegal("nothing_to_remove", f"{state.name(who)} has none of those.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        options = [
            Option(key, each.label if isinstance(each, Hindrance) else each.name)
            for key, each in _removable(state.actor(who)).items()
        ]
        return [Choice("what", "Remove", options)]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        actor = state.actor(who)
        gone = _removable(actor)[values["what"]]
        if isinstance(gone, Hindrance):
            limits.lift(actor, gone, play)
            return
        actor.assets = [each for each in actor.assets if each.id != gone.id]
        actor.complications = [each for each in actor.complications if each.id != gone.id]
        play.tell(f"The referee removes {gone.name} from {actor.name}.")


class AllowStoryAct(Ruling):
    kind = "allow_story"
    label = "Allow a small story act"

    def require(self, state: State, who: str) -> None:
        actor = state.actor(who)
        if actor.is_npc or not actor.is_out or actor.condition.is_ended:
            raise Illegal("not_out", "Story acts are for player characters who are out.")
        if actor.may_story_act:
            raise Illegal("already_allowed", f"{actor.name} is already allowed one.")

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        state.actor(who).may_story_act = True
        play.tell(f"{state.name(who)} is out, but can still manage something small.")


class StoryAct(SceneMove):
    kind = "story_act"
    label = "Do something small"
    help = "Such as calling for aid. It rolls nothing."

    def require(self, state: State, who: str) -> None:
        if not state.actor(who).may_story_act:
            raise Illegal("not_allowed", "The referee has to allow a story act first.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return [Text("intent", "What do you do?", is_required=True)]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        state.actor(who).may_story_act = False
        play.tell(f"{state.name(who)}, though out: {values['intent']}")


class Spare(Ruling):
    kind = "spare"
    label = "Spare them"
    help = "Their trauma goes back to d12."
    group = ""

    def require(self, state: State, who: str) -> None:
        corrections.require_ending(state.actor(who).condition, state.name(who))
        require_calm(state)

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        corrections.spare(state.actor(who).condition, state.name(who), play)


class End(Spare):
    kind = "end"
    label = "Confirm their end"
    help = "Their trauma is past d12."
    confirm = corrections.END_QUESTION

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        corrections.end(state.actor(who).condition, state.name(who), play)
