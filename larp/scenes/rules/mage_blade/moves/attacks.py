"""Declaring an attack, with blows or with words."""

from collections.abc import Sequence
from copy import deepcopy

from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Choice, Field, Number, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import listed
from larp.scenes.rules.mage_blade import chances, exchanges, targets
from larp.scenes.rules.mage_blade.arenas import SOCIAL, Arena
from larp.scenes.rules.mage_blade.fighter import Fighter
from larp.scenes.rules.mage_blade.moves.actives import OTHER_ACTIVES, Active, require_unfelled
from larp.scenes.rules.mage_blade.moves.base import follow_up_fields, modifier_field, people
from larp.scenes.rules.mage_blade.moves.reactions import usual_reaction
from larp.scenes.rules.mage_blade.state import Blow, Declaration, State
from larp.scenes.rules.mage_blade.traits import Weapon


class Strike(Active):
    is_missile = False
    # The fields that name each blow's target, and how it is concentrated.
    blows: tuple[tuple[str, str], ...] = (("target", "concentrate"),)

    def __init__(self, arena: Arena, kind: str, label: str, help: str) -> None:
        self.arena, self.kind, self.label, self.help = arena, kind, label, help

    def weapons(self, fighter: Fighter) -> list[Weapon]:
        found = fighter.weapons(self.arena, missiles=self.is_missile)
        return [each for each in found if fighter.rounds_to_prepare(each) <= 1]

    def foes(self, state: State, fighter: Fighter) -> list[Fighter]:
        """Those who can be attacked, the likeliest first."""
        arena = self.arena
        found = [
            each
            for each in state.present
            if each is not fighter
            and each.can_be_attacked(arena)
            and (self.is_missile or not each.stances[arena.key].is_clear)
        ]
        return sorted(
            found,
            key=lambda f: (
                f.is_felled(arena),
                f.who != fighter.last_target,
                f.is_npc == fighter.is_npc,
            ),
        )

    def check(self, state: State, who: str) -> None:
        super().check(state, who)
        fighter, arena = state[who], self.arena
        if arena.key not in fighter.turn.arenas:
            raise Illegal(
                "wrong_arena",
                f"{fighter.name} did not name the {arena.key} arena before initiative. "
                "Name it for the next pass.",
            )
        require_unfelled(fighter, arena)
        if not self.weapons(fighter):
            raise Illegal(
                "no_weapon",
                f"{fighter.name} has no {arena.words['missile']} within a round of being ready.",
            )
        if not self.foes(state, fighter):
            raise Illegal("no_target", f"There is nobody within {fighter.name}'s reach.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        fighter, fields = state[who], list[Field]()
        foes = people(self.foes(state, fighter))
        weapons = [_weapon_option(fighter, each) for each in self.weapons(fighter)]
        payments = _payments(fighter)
        for (target, _), label in zip(self.blows, ("Target", "Second target"), strict=False):
            fields.append(Choice(target, label, options=foes))
        fields.append(Choice("weapon", "With", options=weapons))
        if self.arena is SOCIAL:
            fields.append(Text("words", "What you say", help="For the story, if you like."))
        for (_, name), which in zip(self.blows, ("", " on the second"), strict=False):
            label = f"Concentrate{which}, for +2 TN and +2 damage"
            fields.append(Choice(name, label, options=payments, is_advanced=True))
        extra = Number("extra", "Extra damage", least=-20, most=20, default=0, is_advanced=True)
        return [*fields, *follow_up_fields(fighter), modifier_field(), extra]

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        """The attack's odds as it stands, and if it is answered in the usual way."""
        bare = self.rehearse(state, who, values)
        opposed = deepcopy(bare)
        action = opposed.actions[-1]
        for blow in action.blows:
            blow.reaction = usual_reaction(opposed, action, opposed[blow.target])
        found = [
            chances.of_exchange(copy, exchange)[0]
            for copy in (opposed, bare)
            for exchange in exchanges.line_up(copy, copy.actions[-1:])
        ]
        return list(dict.fromkeys(found))

    def declare(self, state: State, fighter: Fighter, values: Values, play: Play) -> Declaration:
        arena, weapon = self.arena, fighter.weapon(values["weapon"])
        blows = [Blow(values[target], bool(values[paid])) for target, paid in self.blows]
        payments = [values[paid] for _, paid in self.blows]
        fighter.last_target = blows[0].target
        stance = fighter.stances[arena.key]
        stance.held = weapon.name
        stance.is_clear &= self.is_missile
        names = list(dict.fromkeys(state[each.target].name for each in blows))
        verb = arena.words["fires" if self.is_missile else "strikes"]
        means = f" with their {weapon.name}"
        if arena is SOCIAL and weapon.is_innate:
            verb, means = "taunts" if weapon.level == "negligible" else verb, ""
        twice = " twice" if len(blows) > len(names) else ""
        said = f": “{values['words']}”" if values.get("words") else "."
        play.tell(f"{fighter.name} {verb} {listed(names)}{twice}{means}{said}")
        _pay(fighter, payments, play)
        if len(blows) > 1 or "reactive" in payments:
            _forgo_reacting(state, fighter, play)
        return Declaration(
            fighter.who,
            "attack",
            arena.key,
            weapon.name,
            blows,
            values["modifier"],
            values["extra"],
        )


class Fire(Strike):
    is_missile = True


class DoubleStrike(Strike):
    group = OTHER_ACTIVES
    blows = (("target", "concentrate"), ("second_target", "concentrate_second"))


def _weapon_option(fighter: Fighter, weapon: Weapon) -> Option:
    help = f"{weapon.level.title()}, rating {weapon.rating}"
    if fighter.rounds_to_prepare(weapon) > 0:
        help += f", -{targets.HURRIED} as it is not yet ready"
    return Option(weapon.name, weapon.name, help=help)


def _payments(fighter: Fighter) -> list[Option]:
    options = [Option("", "No")]
    if fighter.turn.actives > 1:
        options.append(Option("active", "Give up a further Active"))
    if fighter.turn.reactives:
        help = "You cannot react this round, and any Reactive that you declared is void."
        options.append(Option("reactive", "Give up a Reactive", help=help))
    return options


def _pay(fighter: Fighter, payments: list[str], play: Play) -> None:
    turn = fighter.turn
    turn.actives -= payments.count("active")
    turn.reactives -= payments.count("reactive")
    if turn.actives < 1 or turn.reactives < 0:
        raise Illegal.value(
            "concentrate_second", f"{fighter.name} has too few actions left to concentrate twice."
        )
    for payment in filter(None, payments):
        given = "an Active" if payment == "active" else "a Reactive"
        play.tell(f"{fighter.name} gives up {given} to concentrate.")


def _forgo_reacting(state: State, fighter: Fighter, play: Play) -> None:
    fighter.beat.cannot_react = True
    for action in state.actions:
        for blow in action.blows:
            if blow.target == fighter.who and blow.reaction:
                blow.reaction = None
                play.tell(f"{fighter.name}'s Reactive against {state[action.who].name} is void.")
