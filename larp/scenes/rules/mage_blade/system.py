from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from larp.base.tabletop.display import Fact, Harm, Table
from larp.base.tabletop.fields import Choice, Field, Flag, Option, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.scenes.rules.mage_blade import care, flow, healing, passes, sheet, table, traits
from larp.scenes.rules.mage_blade.arenas import PHYSICAL, SOCIAL
from larp.scenes.rules.mage_blade.condition import SUBDUING, Condition
from larp.scenes.rules.mage_blade.fighter import Fighter
from larp.scenes.rules.mage_blade.house import SETTINGS, House
from larp.scenes.rules.mage_blade.moves import (
    actives,
    attacks,
    initiative,
    outcomes,
    reactions,
    rulings,
    tasks,
)
from larp.scenes.rules.mage_blade.moves.base import require_no_hit
from larp.scenes.rules.mage_blade.resolution import cancel
from larp.scenes.rules.mage_blade.state import Stakes, State
from larp.scenes.rules.mage_blade.traits import STOCK_NPCS
from larp.scenes.rules.system import Person, System

_DOUBLE = "Two attacks at a lower TN. You cannot react this round, and any Reactive is void."


class MageBlade(System[State, Condition]):
    key = "mage-blade"
    name = "Mage Blade"
    summary = "Roll under on a d20: tasks, and blow-by-blow fights and debates."
    state_type = State
    condition_type = Condition
    settings = SETTINGS
    stock_npcs = STOCK_NPCS
    moves = (
        rulings.ConfirmDeath(),
        rulings.Spare(),
        attacks.Strike(PHYSICAL, "strike", "Strike", "Dexterity + the weapon's skill."),
        attacks.Fire(PHYSICAL, "fire", "Fire or throw", "It cannot be parried."),
        attacks.Strike(SOCIAL, "argue", "Argue or taunt", "Charisma + Rhetoric."),
        attacks.Fire(SOCIAL, "accuse", "Accuse", "A prepared accusation cannot be rebutted."),
        actives.Prepare(),
        actives.Aim(),
        actives.Moving(PHYSICAL, "Cover ground, get up, regain a weapon, or disengage."),
        actives.Moving(SOCIAL, "Regroup, regain discredited evidence, or leave the argument."),
        actives.Hold(),
        attacks.DoubleStrike(PHYSICAL, "double_strike", "Double strike", _DOUBLE),
        attacks.DoubleStrike(SOCIAL, "double_argue", "Double argument", _DOUBLE),
        actives.UseSkill(),
        actives.ExtendedTask(),
        reactions.React(),
        outcomes.Roll(),
        reactions.FallBack(),
        outcomes.Spend(),
        outcomes.SpreadDamage(),
        outcomes.Resist(),
        tasks.RollTask(),
        tasks.NarratePerk(),
        initiative.NameArenas(),
        initiative.Initiative(),
        tasks.SetTask(),
        rulings.CarryOn(),
        initiative.StopConflict(),
        initiative.ChangeStakes(),
        tasks.CallOffTask(),
        rulings.DealHarm(),
        rulings.Adjust(),
        rulings.Equip(PHYSICAL, "give_weapon", "Give a weapon"),
        rulings.Equip(SOCIAL, "give_evidence", "Give evidence"),
    )
    care = (
        care.Recover(),
        care.PlaceHealing(),
        care.Regain(),
        care.AwardExperience(),
        care.AddDamage(),
        care.RemoveHarm(),
    )

    def trait_fields(self, settings: Values) -> Sequence[Field]:
        return traits.trait_fields(House(**settings))

    def clean_traits(self, given: object, settings: Values) -> dict[str, Any]:
        return traits.clean_traits(given, House(**settings))

    def describe(self, person: Person[Condition]) -> Sequence[Fact]:
        return sheet.describe(person)

    def harms(self, person: Person[Condition]) -> Sequence[Harm]:
        return sheet.harms(person)

    def heal(self, person: Person[Condition]) -> None:
        healing.heal(person)

    def unheal(self, person: Person[Condition], truly: Condition, falsely: Condition) -> None:
        healing.unheal(person, truly, falsely)

    def opening_fields(self, settings: Values) -> Sequence[Field]:
        kinds = [
            Option("physical", "A fight, or tasks"),
            Option("social", "A debate"),
            Option("both", "Blows and words together"),
        ]
        help = "Each person can choose otherwise before any pass."
        return [
            Choice("arenas", "It begins as", options=kinds, help=help),
            *initiative.stakes_fields(Stakes()),
            Flag("spreads_for_npcs", "Spread NPCs' damage for me", default=True, is_advanced=True),
        ]

    def open(self, settings: Values, values: Values, play: Play) -> State:
        arenas = initiative.arenas_from(values["arenas"])
        at_stake = initiative.stakes_from(values)
        state = State(House(**settings), arenas, at_stake, values["spreads_for_npcs"])
        if at_stake.kind != "damage":
            play.tell(initiative.describe(state))
        return state

    def join(self, state: State, person: Person[Condition], play: Play) -> None:
        if person.condition.is_dead:
            raise Illegal(
                "dead", f"{person.name} is dead. A referee can correct that on the sheet."
            )
        condition = deepcopy(person.condition)
        condition.settle_healing()
        build = traits.build_from(person.traits, state.house)
        fighter = Fighter(person.who, person.name, person.is_npc, build, condition, [*state.arenas])
        for earlier in [each for each in state.fighters if each.who == person.who]:
            state.fighters.remove(earlier)
            fighter = _come_back(earlier, fighter)
        state.fighters.append(fighter)
        play.tell(f"{person.name} joins{', and acts from the next pass' if state.round else ''}.")

    def leave(self, state: State, who: str, play: Play) -> None:
        require_no_hit(state)
        fighter = state[who]
        _carry_away(fighter, play)
        fighter.has_left = True
        for action in list(state.actions):
            if action.who == who or (action.blows and all(b.target == who for b in action.blows)):
                cancel(state, action)
            for blow in action.blows:
                if blow.target == who:
                    blow.reaction = None
        play.tell(f"{fighter.name} leaves.")
        flow.advance(state, play)

    def close(self, state: State, play: Play) -> None:
        require_no_hit(state)
        for fighter in state.present:
            _carry_away(fighter, play)
            fighter.tracks = {}
        passes.calm(state, play)
        state.tasks = []

    def table(self, state: State) -> Table:
        return table.table(state)

    def lasting(self, state: State, who: str) -> Condition:
        return deepcopy(state[who].condition)

    def is_dead(self, condition: Condition) -> bool:
        return condition.is_dead


def _come_back(earlier: Fighter, fresh: Fighter) -> Fighter:
    """A returning fighter. Stepping out, as for a change of traits, wipes no slate."""
    back = replace(earlier, name=fresh.name, build=fresh.build, condition=fresh.condition)
    back.turn, back.beat, back.has_left = fresh.turn, fresh.beat, False
    back.is_unconscious &= back.zeros(PHYSICAL) > 0
    back.is_silenced &= back.condition.is_broken
    return back


def _carry_away(fighter: Fighter, play: Play) -> None:
    if fighter.fate:
        raise Illegal("dying", f"{fighter.name} is dying. Confirm the death, or spare them, first.")
    for wound in fighter.condition.wounds:
        if wound.kind == SUBDUING:
            wound.since = play.now.at
