from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from larp.base.tabletop.display import Awaited, Fact, Harm, Table
from larp.base.tabletop.fields import Field, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import counted
from larp.scenes.rules.ripples import (
    aftermath,
    arcs,
    attacks,
    corrections,
    deeds,
    flow,
    medicine,
    sheets,
    traits,
    turns,
    wording,
)
from larp.scenes.rules.ripples.bearers import InScene, OnSheet
from larp.scenes.rules.ripples.descriptions import Judge
from larp.scenes.rules.ripples.imbalances import Condition
from larp.scenes.rules.ripples.rules import SETTINGS, Rules
from larp.scenes.rules.ripples.state import Participant, State
from larp.scenes.rules.ripples.table import table_of
from larp.scenes.rules.system import Person, System

DESCRIBED = (
    attacks.Attack(),
    attacks.Defend(),
    deeds.SomethingElse(),
    medicine.Treat(),
    deeds.UnopposedRoll(),
)
PERSONAL = (
    arcs.Reward(),
    arcs.Payoff(),
    arcs.AwardBeat(),
    arcs.Hope(),
    wording.AskForOther(),
    wording.Reword(),
    corrections.GiveImbalance(),
    corrections.Correct(),
)


class Ripples(System[State, Condition]):
    key = "ripples"
    name = "Ripples and Imbalances"
    summary = (
        "Sets of d10s. Blows, words and dread all pile up as Ripples, and may leave an Imbalance "
        "that is acted out until its payoff."
    )
    state_type = State
    condition_type = Condition
    settings = SETTINGS
    stock_npcs = traits.STOCK_NPCS
    moves = (
        Judge(*DESCRIBED),
        attacks.RippleRoll(),
        wording.Propose(),
        wording.Word(),
        wording.Approve(),
        wording.Refuse(),
        aftermath.Aftermath(),
        aftermath.AftermathForAll(),
        wording.WordLater(),
        *DESCRIBED,
        turns.Yield(),
        turns.Begin(),
        turns.NextRound(),
        turns.End(),
        medicine.Recover(),
        aftermath.NarrateDefeat(),
        aftermath.Spare(),
        aftermath.ConfirmDeath(),
        *map(InScene, PERSONAL),
        corrections.CorrectTrack(),
        aftermath.Withdraw(),
        turns.SkipTurn(),
        turns.CallOff(),
        turns.CutShort(),
        corrections.CatchUp(),
        corrections.SetPace(),
    )
    care = tuple(map(OnSheet, (arcs.Spend(), *PERSONAL, corrections.Revive())))

    def trait_fields(self, settings: Values) -> Sequence[Field]:
        return traits.trait_fields(Rules.of(settings))

    def clean_traits(self, given: object, settings: Values) -> dict[str, Any]:
        return traits.clean_traits(given, Rules.of(settings))

    def describe(self, person: Person[Condition]) -> Sequence[Fact]:
        facts = sheets.trait_facts(traits.Traits.of(person.traits), Rules.of(person.settings))
        return facts + sheets.experience_facts(person.condition)

    def harms(self, person: Person[Condition]) -> Sequence[Harm]:
        rules = Rules.of(person.settings)
        return [sheets.harm(each, rules) for each in person.condition.imbalances]

    def heal(self, person: Person[Condition]) -> None:
        if not person.condition.is_dead:
            person.condition.rest(person.now.at, Rules.of(person.settings))

    def unheal(self, person: Person[Condition], truly: Condition, falsely: Condition) -> None:
        person.condition.unrest(truly, falsely, Rules.of(person.settings))

    def awaited(self, condition: Condition) -> Sequence[Awaited]:
        return sheets.awaited(condition)

    def opening_fields(self, settings: Values) -> Sequence[Field]:
        return corrections.pace_fields()

    def open(self, settings: Values, values: Values, play: Play) -> State:
        return State(Rules.of(settings), play.now.scene, play.now.game_day, **values)

    def join(self, state: State, person: Person[Condition], play: Play) -> None:
        if person.condition.is_dead:
            message = f"{person.name} is dead. A referee can take that back on their sheet."
            raise Illegal("dead", message)
        own_traits, condition = traits.Traits.of(person.traits), deepcopy(person.condition)
        joiner = Participant(person.who, person.name, person.is_npc, own_traits, condition)
        for earlier in [each for each in state.people if each.who == person.who]:
            state.people.remove(earlier)
            if not earlier.missed_a_start:
                joiner = replace(earlier, traits=own_traits, condition=condition, has_left=False)
        state.people.append(joiner)
        state.game_day = play.now.game_day
        is_late = state.phase == "conflict" and joiner.standing == "standing"
        late = ", and acts from the next round" if is_late else ""
        borne = "; ".join(f"{each.name}: {each.severity}" for each in condition.imbalances)
        play.tell(f"{person.name} joins{late}.", borne)

    def leave(self, state: State, who: str, play: Play) -> None:
        someone = flow.present(state, who)
        flow.require_no_roll(state)
        if someone.track:
            raise Illegal(
                "ripples_left",
                f"{someone.name} has {counted(len(someone.track), 'Ripple')} to face. "
                "Roll their aftermath first; in a conflict, withdraw them.",
            )
        someone.has_left = True
        play.tell(f"{someone.name} leaves.")
        flow.move_on(state, play)

    def close(self, state: State, play: Play) -> None:
        flow.require_no_roll(state)
        flow.require_no_aftermath(state)
        if state.rippled:
            raise Illegal("ripples_left", "End the conflict and roll the aftermath first.")
        state.phase, state.round, state.to_act = "free", 0, []
        for each in state.people:
            each.condition, each.is_doomed = each.condition.between_scenes(), False
        play.tell("The scene ends.")

    def table(self, state: State) -> Table:
        return table_of(state)

    def lasting(self, state: State, who: str) -> Condition:
        return state[who].condition.between_scenes()

    def is_dead(self, condition: Condition) -> bool:
        return condition.is_dead
