"""Answering an attack."""

from collections.abc import Sequence
from copy import copy

from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Choice, Field, Flag, Option, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.scenes.rules.mage_blade import chances, exchanges, flow, targets
from larp.scenes.rules.mage_blade.arenas import ARENAS
from larp.scenes.rules.mage_blade.fighter import Fighter
from larp.scenes.rules.mage_blade.moves.base import SceneMove, modifier_field
from larp.scenes.rules.mage_blade.state import Declaration, Reaction, State
from larp.scenes.rules.mage_blade.sums import Sum

PARRIES, DODGES = ("parry", "counter"), ("dodge", "evade")
EFFECTS = {
    "counter": " If it works, their margin adds to your next attack on them.",
    "evade": " If it works they cannot react to your next attack. If not, you cannot to theirs.",
}


def usual_reaction(state: State, action: Declaration, defender: Fighter) -> Reaction | None:
    """The better of a plain Parry and a plain Dodge, if they have a Reactive for it."""
    if not defender.turn.reactives or defender.beat.cannot_react:
        return None
    tns = _target_numbers(state, action, defender)
    kind = max((each for each in ("parry", "dodge") if each in tns), key=tns.__getitem__)
    return Reaction(kind, _parrying_weapons(action, defender)[0])


def _parrying_weapons(action: Declaration, defender: Fighter) -> list[str]:
    weapons = defender.weapons(ARENAS[action.arena], missiles=False)
    return [each.name for each in sorted(weapons, key=lambda each: each.is_innate)]


def _target_numbers(state: State, action: Declaration, defender: Fighter) -> dict[str, int]:
    """The TN of each reaction that is open to them."""
    arena, weapon = ARENAS[action.arena], state[action.who].weapon(action.weapon)
    kinds = ["parry", "dodge"] + ([] if defender.is_felled(arena) else ["counter", "evade"])
    held = _parrying_weapons(action, defender)[0]
    return {
        kind: targets.for_defence(
            state.house,
            copy(defender),
            Reaction(kind, held),
            arena,
            against_weapon=not weapon.is_innate,
        ).total
        for kind in kinds
        if not (weapon.is_missile and kind in PARRIES)
    }


def _pays_later_field(shown_if: tuple[str, tuple[str, ...]]) -> Flag:
    label = f"Take the -{targets.DODGING} for dodging on your next attack, not now"
    return Flag("pays_later", label, shown_if=shown_if)


class React(SceneMove):
    kind, label, step = "react", "React", "react"
    rolls_later = True

    def fields(self, state: State, who: str) -> Sequence[Field]:
        action, defender = flow.unanswered(state)[0][0], state[who]
        words, turn = ARENAS[action.arena].words, defender.turn
        usual = usual_reaction(state, action, defender)
        reactions = [
            Option(kind, words[kind], help=f"TN {tn}.{EFFECTS.get(kind, '')}")
            for kind, tn in _target_numbers(state, action, defender).items()
        ]
        weapons = [Option(name, name) for name in _parrying_weapons(action, defender)]
        spare = [Option("reactive", "A Reactive")] * bool(turn.reactives)
        spare += [Option("active", "An Active")] * bool(turn.actives)
        parrying = ("reaction", PARRIES)
        fields: list[Field] = [
            Choice(
                "reaction",
                f"Against {state[action.who].name}'s {action.weapon}",
                options=[*reactions, Option("", "Do not react")],
                default=usual.kind if usual else "",
                help="" if usual else "You have no Reactive left, so reacting costs an Active.",
            ),
            Choice("weapon", "With", options=weapons, shown_if=parrying, is_advanced=True),
            Choice("pay", "Pay for it with", options=spare, is_advanced=True),
            Choice(
                "concentrate",
                "Concentrate, by also giving up",
                options=[Option("", "Nothing"), *spare],
                help=f"+4 to {words['dodge']}, or +2 to {words['parry']} and a second chance.",
                is_advanced=True,
            ),
            Flag("ill_equipped", "It is ill suited to this", shown_if=parrying, is_advanced=True),
            modifier_field(),
        ]
        if not defender.dodges_freely:
            fields.insert(1, _pays_later_field(("reaction", DODGES)))
        return fields

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        action, blow = flow.unanswered(state)[0]
        after = self.rehearse(state, who, values)
        twin = after.actions[state.actions.index(action)]
        answered = twin.blows[[each is blow for each in action.blows].index(True)]
        exchange = next(each for each in exchanges.line_up(after, [twin]) if each.blow is answered)
        return chances.of_exchange(after, exchange)

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        (action, blow), defender = flow.unanswered(state)[0], state[who]
        blow.is_answered = True
        if not values["reaction"]:
            play.tell(f"{defender.name} does not react.")
            return
        payments = [values["pay"], values["concentrate"]]
        blow.reaction = reaction = Reaction(
            values["reaction"],
            values["weapon"],
            values["modifier"],
            is_ill_equipped=values["ill_equipped"],
            pays_later=values.get("pays_later", False),
            is_waived=defender.dodges_freely,
            is_concentrated=bool(values["concentrate"]),
            actives=payments.count("active"),
            reactives=payments.count("reactive"),
        )
        defender.turn.actives -= reaction.actives
        defender.turn.reactives -= reaction.reactives
        if min(defender.turn.actives, defender.turn.reactives) < 0:
            raise Illegal.value(
                "concentrate",
                f"{defender.name} has one {values['pay'].title()} left, and the reaction takes it.",
            )
        defender.beat.has_reacted = True
        if reaction.is_parry and not defender.weapon(reaction.weapon).is_innate:
            defender.stances[action.arena].held = reaction.weapon
        text = f"{defender.name} will {ARENAS[action.arena].words[reaction.kind]}"
        text += ", using an Active" if values["pay"] == "active" else ""
        play.tell(text + (", and concentrates." if reaction.is_concentrated else "."))


class FallBack(SceneMove):
    kind, label, step = "fall_back", "Second chance", "fall_back"
    help = "Your concentrated defence failed. A second, with no bonus, costs no action."

    def fields(self, state: State, who: str) -> Sequence[Field]:
        hit = state.hits[0]
        options = [
            Option("dodge", f"{ARENAS[hit.arena].words['dodge']} instead", help="Its roll stands."),
            Option("", f"Leave it at net {hit.net}"),
        ]
        fields: list[Field] = [Choice("reaction", "What now", options=options)]
        if not state[who].dodges_freely:
            fields.append(_pays_later_field(("reaction", ("dodge",))))
        return fields

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        target = self._target(state, copy(state[who]), values)
        return chances.of_fall_back(state, target.total) if target else []

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        exchanges.fall_back(state, self._target(state, state[who], values), play)

    def _target(self, state: State, defender: Fighter, values: Values) -> Sum | None:
        if not values["reaction"]:
            return None
        arena, pays_later = ARENAS[state.hits[0].arena], values.get("pays_later", False)
        return exchanges.fall_back_target(state, defender, arena, pays_later=pays_later)
