"""An attack, its defence, and the Ripple roll after a deadly hit."""

from collections.abc import Sequence

from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Choice, Field, Option, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import counted, sentence
from larp.scenes.rules.ripples import odds
from larp.scenes.rules.ripples.chances import imbalance_chances, outcomes
from larp.scenes.rules.ripples.descriptions import (
    Described,
    description_fields,
    modifiers,
    roll_as_described,
)
from larp.scenes.rules.ripples.flow import SceneMove, end_turn, require_no_roll, require_turn
from larp.scenes.rules.ripples.harm import inflict, vanquish
from larp.scenes.rules.ripples.kinds import KIND_OPTIONS
from larp.scenes.rules.ripples.pools import Modifiers, roll, sum_of
from larp.scenes.rules.ripples.state import Blow, Participant, Ripple, State
from larp.scenes.rules.ripples.traits import damage_bonus_field, harm_field, harm_of


class Attack(Described):
    kind = "attack"
    label = "Attack"

    def check(self, state: State, who: str) -> None:
        require_turn(state, who)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        attacker, rules = state[who], state.rules
        traits = attacker.traits
        targets = sorted(
            (each for each in state.fighting if each is not attacker),
            key=lambda each: (each.who != attacker.last_target, each.is_npc == attacker.is_npc),
        )
        return [
            Choice("target", "Target", [_target_option(each) for each in targets]),
            Choice("kind", "Kind", KIND_OPTIONS, traits.kind),
            harm_field("Harm", rules, traits.harm),
            *description_fields(attacker, rules, "How you attack", "The one for this kind"),
            damage_bonus_field(rules, traits.damage_bonus, is_advanced=True),
        ]

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        """The odds against a defence with the usual skill, that defies nothing."""
        attacker, target, kind = state[who], state[values["target"]], values["kind"]
        edge = sum_of(modifiers(attacker, values, state.rules, kind))
        edge -= sum_of(modifiers(target, {}, state.rules, kind))
        pools = attacker.traits.dice, target.traits.dice
        return [
            Chance("Hit", odds.hits(*pools, edge)),
            Chance("Deadly hit", odds.hits(*pools, edge, margin=state.rules.deadly_margin)),
        ]

    def announce(self, state: State, who: str, values: Values) -> str:
        harm = harm_of(values["harm"], state.rules)
        target = state[values["target"]].name
        opening = f"{state[who].name} attacks {target} ({values['kind']}, harm {harm})"
        return sentence(opening, values["description"])

    def resolve(self, state: State, who: str, values: Values, play: Play) -> None:
        attacker, target, kind = state[who], state[values["target"]], values["kind"]
        added = modifiers(attacker, values, state.rules, kind)
        rolled = roll_as_described(attacker, values, added, "attack", play)
        play.tell(f"{attacker.name}'s attack is {rolled.total}.", rolled.arithmetic, rolled.shown)
        attacker.last_target = target.who
        end_turn(state, who)
        state.blow = Blow(
            who,
            target.who,
            kind,
            harm_of(values["harm"], state.rules),
            values["damage_bonus"],
            rolled.total,
            values["description"],
        )
        if _rolls_at_once(state, target) and not target.condition.imbalances:
            Defend().resolve(state, target.who, {}, play)


class Defend(Described):
    kind = "defend"
    label = "Defend"

    def check(self, state: State, who: str) -> None:
        blow = _blow(state)
        if blow.target != who:
            raise Illegal("not_the_target", f"The attack is on {state[blow.target].name}.")
        if blow.has_landed or state.attempt:
            require_no_roll(state)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        usual = f"The one for a {_blow(state).kind} attack"
        return description_fields(state[who], state.rules, "How you defend", usual)

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        blow = _blow(state)
        to_match = blow.total - sum_of(modifiers(state[who], values, state.rules, blow.kind))

        def outcome(value: int) -> str:
            if to_match - value >= state.rules.deadly_margin:
                return "A deadly hit"
            return "An ordinary hit" if value < to_match else "The attack misses"

        return outcomes(odds.values(state[who].traits.dice), outcome)[::-1]

    def announce(self, state: State, who: str, values: Values) -> str:
        return sentence(f"{state[who].name} defends", values["description"])

    def resolve(self, state: State, who: str, values: Values, play: Play) -> None:
        blow, target = _blow(state), state[who]
        added = modifiers(target, values, state.rules, blow.kind)
        rolled = roll_as_described(target, values, added, "defence", play)
        play.tell(f"{target.name}'s defence is {rolled.total}.", rolled.arithmetic, rolled.shown)
        margin = blow.total - rolled.total
        sums = f"{blow.total} against {rolled.total}: margin {margin}"
        state.blow = None
        if margin <= 0:
            play.tell(f"{state[blow.attacker].name} misses.", sums)
            return
        is_deadly = margin >= state.rules.deadly_margin
        _land(state, blow, is_deadly, sums, play)
        if not is_deadly:
            _check_track(state, blow, play)
            return
        blow.has_landed, state.blow = True, blow
        if _rolls_at_once(state, target):
            RippleRoll().act(state, who, {}, play)


class RippleRoll(SceneMove):
    kind = "ripple_roll"
    label = "Roll the Ripples"
    help = "One die for each Ripple on the track. The higher the value, the worse the Imbalance."

    def check(self, state: State, who: str) -> None:
        if not (state.blow and state.blow.has_landed and state.blow.target == who):
            raise Illegal("no_deadly_hit", "Only the target of a deadly hit makes a Ripple roll.")

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        added, least = sum_of(self._modifiers(state)), state.rules.deadly_aggravation
        return imbalance_chances(
            state[who], _blow(state).kind, state.rules, lambda value: max(value + added, least)
        )

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        blow, target = _blow(state), state[who]
        rolled = roll(play, f"{target.name}'s Ripples", len(target.track), self._modifiers(state))
        result = max(rolled.total, state.rules.deadly_aggravation)
        sums = rolled.arithmetic + (f", raised to {result}" if result > rolled.total else "")
        play.tell(
            f"{target.name} rolls {counted(len(target.track), 'Ripple')}.", sums, rolled.shown
        )
        state.blow = None
        _check_track(state, blow, play)
        cause = blow.description or f"An attack by {state[blow.attacker].name}"
        inflict(state, target, blow.kind, result, blow.attacker, cause, play)

    def _modifiers(self, state: State) -> Modifiers:
        blow = _blow(state)
        return [
            ("", -state.rules.ripple_discount),
            ("damage bonus", blow.damage_bonus),
            ("toughness", -state[blow.target].traits.toughness),
        ]


def _blow(state: State) -> Blow:
    if state.blow is None:
        raise Illegal("no_attack", "There is no attack to defend against.")
    return state.blow


def _rolls_at_once(state: State, target: Participant) -> bool:
    return target.is_npc and state.npcs_roll_at_once


def _target_option(target: Participant) -> Option:
    return Option(target.who, f"{target.name} ({counted(len(target.track), 'Ripple')})")


def _land(state: State, blow: Blow, is_deadly: bool, sums: str, play: Play) -> None:
    rules, target = state.rules, state[blow.target]
    before, count = len(target.track), blow.harm + is_deadly * rules.deadly_ripples
    target.track += [Ripple(blow.kind, blow.attacker)] * count
    sums += f"; track {before} + {blow.harm}"
    sums += f" + {rules.deadly_ripples} (deadly)" if count > blow.harm else ""
    sums += f" = {len(target.track)}"
    if not rules.no_track and len(target.track) > rules.track:
        del target.track[rules.track :]
        sums += f", at most {rules.track}"
    taken = counted(len(target.track) - before, f"{blow.kind} Ripple")
    text = f"{'A deadly hit!' if is_deadly else 'A hit.'} {target.name} takes {taken}."
    play.tell(text, sums, tone="bad")


def _check_track(state: State, blow: Blow, play: Play) -> None:
    target = state[blow.target]
    if not state.rules.no_track and len(target.track) >= state.rules.track:
        vanquish(state, target, blow.attacker, play)
