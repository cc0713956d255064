from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from larp.base.tabletop.display import Awaited, Fact, Harm, Table
from larp.base.tabletop.fields import Choice, Field, Number, Rows, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.scenes.rules.cortex import ailments, sheet, steps, turns
from larp.scenes.rules.cortex.care import CARE
from larp.scenes.rules.cortex.condition import Condition, heal, unheal
from larp.scenes.rules.cortex.moves import (
    actions,
    chase_moves,
    doom,
    limit_moves,
    order,
    picks,
    plot_points,
    reactions,
    rulings,
)
from larp.scenes.rules.cortex.moves.base import require_calm, require_endings_settled
from larp.scenes.rules.cortex.settings import SETTINGS, Rules
from larp.scenes.rules.cortex.state import Actor, Clash, State
from larp.scenes.rules.cortex.stock import STOCK_NPCS
from larp.scenes.rules.cortex.table import table
from larp.scenes.rules.cortex.trait_fields import check_traits, trait_fields
from larp.scenes.rules.cortex.traits import Traits
from larp.scenes.rules.system import Person, System


def _involved(state: State, clash: Clash) -> list[str]:
    treated = ailments.treated(state, clash.aim)
    patients = [treated.owner] if treated else []
    return [clash.action.who, clash.aim.receiver, *clash.targets, *patients]


class Cortex(System[State, Condition]):
    key = "cortex"
    name = "Cortex"
    summary = "Pools of mixed dice, plot points and a doom pool, for heroics and chases."
    state_type = State
    condition_type = Condition
    settings = SETTINGS
    care = CARE
    stock_npcs = STOCK_NPCS
    moves = (
        *(picks.PickDice(), picks.PickDoom(), reactions.React(), reactions.RollDoom()),
        *(reactions.Place(), limit_moves.AnswerLimit(), limit_moves.ForceLimit()),
        *(order.ChooseNext(), order.ChooseFirst(), chase_moves.Race(), actions.Attack()),
        *(actions.KeepHold(), actions.Tackle(), actions.Attempt(), actions.Grandstand()),
        *(reactions.StrikeBack(), reactions.DoomStrikesBack(), doom.BuyOnes()),
        *(rulings.StoryAct(), rulings.Spare(), rulings.End(), reactions.Stand()),
        *(
            actions.MakeAsset(),
            actions.Recover(),
            actions.Release(),
            chase_moves.Run(),
            order.Pass(),
        ),
        *(plot_points.Activate(), plot_points.KeepAsset()),
        *(limit_moves.TriggerLimit(), limit_moves.Wake()),
        *(doom.ChangeDoom(), doom.AddDistinction(), doom.Reinforce(), doom.EndScene()),
        *(chase_moves.StartChase(), chase_moves.EndChase(), chase_moves.StartTimer()),
        *(order.GiveTurn(), order.CallOff(), rulings.Rest(), rulings.NewAct()),
        *(plot_points.Award(), limit_moves.PressLimit(), rulings.AllowStoryAct()),
        *(rulings.Grant(), rulings.Remove(), rulings.Correct()),
    )

    def trait_fields(self, settings: Values) -> Sequence[Field]:
        return trait_fields(Rules.read(settings))

    def clean_traits(self, given: object, settings: Values) -> dict[str, Any]:
        values = super().clean_traits(given, settings)
        check_traits(values, Rules.read(settings))
        return values

    def describe(self, person: Person[Condition]) -> Sequence[Fact]:
        facts = sheet.trait_facts(Traits.read(person.traits, Rules.read(person.settings)))
        held = person.condition.plot_points
        return [*facts, Fact("Plot points", str(held))] if held else facts

    def harms(self, person: Person[Condition]) -> Sequence[Harm]:
        return sheet.harms(person.condition, Rules.read(person.settings))

    def heal(self, person: Person[Condition]) -> None:
        heal(person.condition, Rules.read(person.settings), person.now.at)

    def unheal(self, person: Person[Condition], truly: Condition, falsely: Condition) -> None:
        unheal(person.condition, truly, falsely)

    def awaited(self, condition: Condition) -> Sequence[Awaited]:
        text = "Their trauma is past d12. Confirm their end, or spare them."
        return [Awaited(text)] if condition.awaits_ending else []

    def opening_fields(self, settings: Values) -> Sequence[Field]:
        return [
            Number("doom_dice", "Dice in the doom pool", 2, 4, 2),
            Choice("doom_die", "Their size", steps.options((6, 8, 10)), help="4d10 is the direst."),
            Rows(
                "distinctions",
                "Scene distinctions",
                fields=doom.DISTINCTION_FIELDS,
                noun="scene distinction",
                most=doom.FREE_DISTINCTIONS,
                help="One to three things about the place that anyone can use.",
            ),
        ]

    def open(self, settings: Values, values: Values, play: Play) -> State:
        pool = [steps.read(values["doom_die"])] * values["doom_dice"]
        state = State(Rules.read(settings), pool, [])
        play.tell(f"The doom pool starts at {steps.written(pool)}.")
        for row in values["distinctions"]:
            doom.add_distinction(state, row, play)
        return state

    def join(self, state: State, person: Person[Condition], play: Play) -> None:
        traits, condition = Traits.read(person.traits, state.rules), deepcopy(person.condition)
        actor = Actor(person.who, person.name, person.is_npc, traits, condition)
        earlier = next((each for each in state.actors if each.who == person.who), None)
        if earlier:
            actor.has_acted, actor.openings = earlier.has_acted, earlier.openings
            backfires = {each.id for each in earlier.hindrances}
            actor.complications = [e for e in earlier.complications if e.id not in backfires]
            actor.assets = earlier.assets
            state.actors.remove(earlier)
        elif not person.is_npc:
            condition.plot_points = max(condition.plot_points, state.rules.plot_points)
        state.actors.append(actor)
        play.tell(f"{person.name} enters the scene.")
        turns.settle(state, play)

    def leave(self, state: State, who: str, play: Play) -> None:
        actor, clash = state.actor(who), state.clash
        if clash and (state.chase or who in _involved(state, clash)):
            raise Illegal("mid_action", "Settle or call off the action before they leave.")
        require_endings_settled([actor])
        actor.has_left = True
        play.tell(f"{actor.name} leaves the scene.")
        turns.settle(state, play)

    def close(self, state: State, play: Play) -> None:
        require_calm(state)
        require_endings_settled(state.present)
        state.is_over, state.chase, state.pressure = True, None, None
        for lapsed in (state.ones, state.counters, state.obstacles):
            lapsed.clear()
        for actor in state.actors:
            actor.complications, actor.assets, actor.hindrances = [], [], []
        play.tell("Stress, trauma and plot points carry on. All else ends with the scene.")

    def table(self, state: State) -> Table:
        return table(state)

    def lasting(self, state: State, who: str) -> Condition:
        return deepcopy(state.actor(who).condition)

    def is_dead(self, condition: Condition) -> bool:
        return condition.is_ended

    def is_over(self, state: State) -> bool:
        return state.is_over
