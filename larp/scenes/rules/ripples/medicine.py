"""Rolls that heal: field medicine, and the older style's self-recovery."""

from collections.abc import Sequence

from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Choice, Field, Flag, Option, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import quoted, sentence
from larp.scenes.rules.ripples import odds
from larp.scenes.rules.ripples.bearers import imbalance_field
from larp.scenes.rules.ripples.chances import outcomes
from larp.scenes.rules.ripples.descriptions import (
    Described,
    description_fields,
    modifiers,
    roll_as_described,
)
from larp.scenes.rules.ripples.flow import OTHER_ROLLS, SceneMove, end_turn, require_time_to_act
from larp.scenes.rules.ripples.harm import adjust
from larp.scenes.rules.ripples.imbalances import Imbalance
from larp.scenes.rules.ripples.kinds import TREATMENTS, rank_of
from larp.scenes.rules.ripples.pools import Modifiers, roll, sum_of
from larp.scenes.rules.ripples.rules import Rules
from larp.scenes.rules.ripples.state import Participant, State

Case = tuple[Participant, Imbalance]


class Treat(Described):
    kind = "treat"
    label = "Field medicine"
    help = "Play out surgery, counsel or a rite for someone else. A failure makes things worse."
    group = OTHER_ROLLS

    def check(self, state: State, who: str) -> None:
        require_time_to_act(state, who)
        if not _cases(state, who):
            raise Illegal(
                "no_patient", "Nobody else here has an Imbalance, and nobody may treat their own."
            )
        if not _open_cases(state, who):
            raise Illegal(
                "already_treated",
                "Every Imbalance here has had its try this game day. "
                "If a new one has begun, the referee can catch up with campaign time.",
            )

    def fields(self, state: State, who: str) -> Sequence[Field]:
        rules = state.rules
        options = [
            Option(
                key,
                f"{patient.name}: {imbalance.name}",
                help=f"{imbalance.severity}. Difficulty {_difficulty(imbalance, rules)}.",
            )
            for key, (patient, imbalance) in _open_cases(state, who).items()
        ]
        return [
            Choice("imbalance", "Patient", options),
            Flag("facilities", f"With proper facilities (+{rules.facilities_bonus})"),
            *description_fields(state[who], rules, "How you treat them", "The one for this kind"),
        ]

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        _, imbalance = _cases(state, who)[values["imbalance"]]
        need = _difficulty(imbalance, state.rules) - sum_of(self._modifiers(state, who, values))

        def outcome(value: int) -> str:
            change = _change(value - need, state.rules)
            if not rank_of(imbalance.aggravation + change):
                return "It is gone"
            return f"It {'worsens' if value < need else 'eases'} by {abs(change)}"

        return outcomes(odds.values(state[who].traits.dice), outcome)[::-1]

    def announce(self, state: State, who: str, values: Values) -> str:
        patient, imbalance = _cases(state, who)[values["imbalance"]]
        opening = f"{state[who].name} treats {patient.name}'s {quoted(imbalance.name)}"
        return sentence(f"{opening} with {TREATMENTS[imbalance.kind]}", values["description"])

    def resolve(self, state: State, who: str, values: Values, play: Play) -> None:
        healer, (patient, imbalance) = state[who], _cases(state, who)[values["imbalance"]]
        added = self._modifiers(state, who, values)
        rolled = roll_as_described(healer, values, added, "field medicine", play)
        need = _difficulty(imbalance, state.rules)
        margin = rolled.total - need
        text = f"The treatment {'works' if margin >= 0 else 'goes wrong'}."
        play.tell(text, f"{rolled.arithmetic}, against {need}: margin {margin}", rolled.shown)
        imbalance.treated_on = [state.game_day] * (imbalance.treated_on.count(state.game_day) + 1)
        end_turn(state, who)
        story = sentence(f"Treated by {healer.name}", values["description"])
        change = _change(margin, state.rules)
        adjust(state, patient, imbalance, change, "field medicine", story, play)

    def _modifiers(self, state: State, who: str, values: Values) -> Modifiers:
        _, imbalance = _cases(state, who)[values["imbalance"]]
        return [
            *modifiers(state[who], values, state.rules, TREATMENTS[imbalance.kind]),
            ("facilities", values["facilities"] * state.rules.facilities_bonus),
        ]


def _cases(state: State, healer: str) -> dict[str, Case]:
    """The Imbalances that could be treated, those of players' characters first."""
    return {
        f"{patient.who}:{imbalance.number}": (patient, imbalance)
        for patient in sorted(state.living, key=lambda each: each.is_npc)
        for imbalance in patient.condition.imbalances
        if patient.who != healer
    }


def _open_cases(state: State, healer: str) -> dict[str, Case]:
    return {
        key: (patient, imbalance)
        for key, (patient, imbalance) in _cases(state, healer).items()
        if imbalance.treated_on.count(state.game_day) < state.rules.medicine_tries
    }


def _difficulty(imbalance: Imbalance, rules: Rules) -> int:
    return imbalance.aggravation + rules.medicine_difficulty


def _change(margin: int, rules: Rules) -> int:
    if margin >= 0:
        return -(rules.great_relief if margin >= rules.medicine_margin else rules.good_relief)
    return rules.awful_setback if -margin >= rules.medicine_margin else rules.poor_setback


class Recover(SceneMove):
    kind = "recover"
    label = "Self-recovery"
    help = "Once a scene, roll your unmodified pool against the aggravation."
    group = OTHER_ROLLS

    def check(self, state: State, who: str) -> None:
        if not state.rules.self_recovery:
            raise Illegal(
                "variant_off", "In this campaign nobody rolls to heal their own Imbalance."
            )
        require_time_to_act(state, who)
        someone = state[who]
        if not someone.condition.imbalances:
            raise Illegal("no_imbalance", f"{someone.name} has no Imbalance.")
        if someone.condition.recovered_in == state.scene:
            raise Illegal("already_tried", f"{someone.name} has already tried in this scene.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return [imbalance_field(state[who].condition.imbalances)]

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        need = state[who].condition.numbered(values["imbalance"]).aggravation
        return [Chance("Success", odds.reaches(state[who].traits.dice, need))]

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        someone = state[who]
        imbalance = someone.condition.numbered(values["imbalance"])
        rolled = roll(play, f"{someone.name}'s self-recovery", someone.traits.dice)
        has_worked = rolled.value >= imbalance.aggravation
        play.tell(
            f"{someone.name} {'rallies' if has_worked else 'struggles in vain'} "
            f"against {quoted(imbalance.name)}.",
            f"{rolled.arithmetic}, against {imbalance.aggravation}",
            rolled.shown,
        )
        someone.condition.recovered_in = state.scene
        end_turn(state, who)
        if has_worked:
            adjust(
                state, someone, imbalance, -state.rules.recovery_relief, "self-recovery", "", play
            )
