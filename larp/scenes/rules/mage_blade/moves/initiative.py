"""Beginning a pass, cutting one short, and what a hit does in this scene.

The stakes are damage, a score, or rising harm.
"""

from collections.abc import Sequence

from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Choice, Field, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.scenes.rules.mage_blade import chances, passes
from larp.scenes.rules.mage_blade.arenas import ARENAS, attribute_options
from larp.scenes.rules.mage_blade.fighter import Fighter
from larp.scenes.rules.mage_blade.moves.base import SceneMove, require_no_hit, require_no_pass
from larp.scenes.rules.mage_blade.state import Stakes, State

RUNNING = "Running the scene"
CHOICES = {"physical": "Blows", "social": "Words", "both": "Blows and words"}

KINDS = (
    Option("damage", "Damage", help="It lowers attributes."),
    Option("score", "A score contest", help="Wrestling or sport. Nobody is hurt."),
    Option("standard", "Rising harm", help="It builds a track, which clears with the scene."),
    Option("persistent", "Persistent rising harm", help="The track lasts, and heals as Lethal."),
)


def arenas_from(choice: str) -> list[str]:
    return list(ARENAS) if choice == "both" else [choice]


def choice_from(arenas: list[str]) -> str:
    return "both" if len(arenas) > 1 else arenas[0]


class NameArenas(SceneMove):
    kind, label, group = "name_arenas", "Choose blows, words or both", "For the next pass"
    help = "Your choice stands from the next initiative roll until you change it."
    rolls_later = True

    def check(self, state: State, who: str) -> None:
        if state[who].is_gone:
            raise Illegal("out", f"{state[who].name} is out of this scene.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        options = [_option(state[who], choice) for choice in CHOICES]
        default = choice_from(state[who].arenas)
        return [Choice("arenas", "You may attack with", options=options, default=default)]

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        if not passes.needs_die(state, state[who]):
            return []
        return chances.of_initiative(state[who], arenas_from(values["arenas"]))

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        state[who].arenas = arenas_from(values["arenas"])
        play.tell(
            f"{state[who].name} chooses {CHOICES[values['arenas']].lower()} for the next pass."
        )


def _option(fighter: Fighter, choice: str) -> Option:
    arena, total = passes.quickness(fighter, arenas_from(choice))
    return Option(choice, CHOICES[choice], help=f"Initiative is {arena.fire} {total} + d20.")


class Initiative(SceneMove):
    kind, label, is_for_table = "initiative", "Roll initiative", True
    help = "Begins a pass. Anyone who wants to change between blows and words says so first."

    def check(self, state: State, who: str) -> None:
        require_no_pass(state)
        if not any(map(passes.takes_part, state.fighters)):
            raise Illegal("nobody", "Nobody here can act. Add someone to the scene first.")

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        rolling = [f for f in state.present if passes.takes_part(f) and passes.needs_die(state, f)]
        return [chance for each in rolling for chance in chances.of_initiative(each, each.arenas)]

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        passes.begin_pass(state, play)


class StopConflict(SceneMove):
    kind, label, is_for_table, group = "stop", "Stop the conflict", True, RUNNING
    help = "Declared actions lapse, and Negligible damage fades. The scene stays open."

    def check(self, state: State, who: str) -> None:
        require_no_hit(state)
        if not (state.pass_number or any(each.fleeting for each in state.present)):
            raise Illegal("no_conflict", "No conflict has begun.")

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        play.tell("The conflict stops.")
        passes.calm(state, play)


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
