"""What a hit does in this scene: damage, a score, or rising harm."""

from collections.abc import Sequence

from larp.base.tabletop.fields import Choice, Field, Option, Text, Values
from larp.base.tabletop.moves import Play
from larp.scenes.rules.mage_blade import passes
from larp.scenes.rules.mage_blade.arenas import attribute_options
from larp.scenes.rules.mage_blade.moves.base import SceneMove, require_no_pass
from larp.scenes.rules.mage_blade.moves.initiative import RUNNING
from larp.scenes.rules.mage_blade.state import Stakes, State

KINDS = (
    Option("damage", "Damage", help="It lowers attributes."),
    Option("score", "A score contest", help="Wrestling or sport. Nobody is hurt."),
    Option("standard", "Rising harm", help="It builds a track, which clears with the scene."),
    Option("persistent", "Persistent rising harm", help="The track lasts, and heals as Lethal."),
)


def stakes_fields(now: Stakes) -> list[Field]:
    rising = ("stakes", ("standard", "persistent"))
    attributes = [Option("", "Endurance, or Willpower against words"), *attribute_options()]
    return [
        Choice("stakes", "What hits do", options=KINDS, default=now.kind),
        Text("track", "Name of the track", default=now.track, longest=40, shown_if=rising),
        Choice(
            "attribute",
            "It is resisted with",
            options=attributes,
            default=now.attribute,
            shown_if=rising,
        ),
        Text(
            "skill",
            "And the skill",
            default=now.skill,
            longest=40,
            help="If left empty: Vigor, or Poise against words.",
            shown_if=rising,
        ),
    ]


def stakes_from(values: Values) -> Stakes:
    return Stakes(values["stakes"], values["track"] or "Harm", values["attribute"], values["skill"])


def describe(state: State) -> str:
    track = state.stakes.track
    return {
        "damage": "Hits do damage.",
        "score": f"Hits score points, and the first to {state.house.score_goal} wins.",
        "standard": f"Hits build {track}, which clears with the scene.",
        "persistent": f"Hits build {track}, which lasts.",
    }[state.stakes.kind]


class ChangeStakes(SceneMove):
    kind, label, is_for_table, group = "stakes", "Change what hits do", True, RUNNING
    help = "For when a bout turns into a fight. Scores start again."

    def check(self, state: State, who: str) -> None:
        require_no_pass(state)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return stakes_fields(state.stakes)

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        state.stakes = stakes_from(values)
        passes.clear_scores(state)
        play.tell(describe(state))
