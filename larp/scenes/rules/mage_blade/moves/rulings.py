"""What only the referee does to a participant, and their way past any wait."""

from collections.abc import Sequence

from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Choice, Choices, Field, Number, Option, Text, Values, clean
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import listed
from larp.scenes.rules.mage_blade import flow, traits
from larp.scenes.rules.mage_blade.arenas import ARENAS, PHYSICAL, SOCIAL, Arena, level_options
from larp.scenes.rules.mage_blade.fighter import Fighter
from larp.scenes.rules.mage_blade.moves.actives import Hold
from larp.scenes.rules.mage_blade.moves.base import SceneMove, require_no_hit
from larp.scenes.rules.mage_blade.moves.initiative import RUNNING
from larp.scenes.rules.mage_blade.moves.outcomes import Resist, Roll, Spend, SpreadDamage
from larp.scenes.rules.mage_blade.moves.reactions import FallBack, React
from larp.scenes.rules.mage_blade.moves.tasks import RollTask
from larp.scenes.rules.mage_blade.state import Hit, State
from larp.scenes.rules.mage_blade.sums import Sum

MOST_WEAPONS = 60

USUAL = {
    move.step: move
    for move in (Hold(), React(), Roll(), FallBack(), Spend(), SpreadDamage(), Resist(), RollTask())
}


class Ruling(SceneMove):
    needs_referee, group = True, "Rulings"

    def check(self, state: State, who: str) -> None:
        require_no_hit(state)
        if state[who].has_left or state[who].condition.is_dead:
            raise Illegal("out", f"{state[who].name} is out of this scene.")


class ConfirmDeath(SceneMove):
    kind, label, needs_referee = "confirm_death", "Confirm the death", True
    confirm = "This kills them. Confirm the death?"

    def check(self, state: State, who: str) -> None:
        if not state[who].fate:
            raise Illegal("not_dying", f"{state[who].name} is not dying.")

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        fighter = state[who]
        fighter.condition.is_dead, fighter.fate = True, ""
        play.tell(f"{fighter.name} dies.", tone="bad")


class Spare(ConfirmDeath):
    kind, label, confirm = "spare", "Spare them", ""
    help = "They live, and keep their wounds."

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        fighter = state[who]
        fighter.is_unconscious, fighter.fate = fighter.zeros(PHYSICAL) > 0, ""
        play.tell(f"{fighter.name} clings to life.")


class DealHarm(Ruling):
    kind, label = "harm", "Deal harm"
    help = "From a fall, a spell or a scandal. Nothing is taken off it."

    def check(self, state: State, who: str) -> None:
        super().check(state, who)
        if state[who].is_taken_out:
            raise Illegal("out", f"{state[who].name} has been taken out.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        places = [
            Option(f"{arena.key}:{each.key}", each.label.capitalize(), group=arena.key.title())
            for arena in ARENAS.values()
            for each in arena.locations
        ]
        return [
            Text("cause", "From what", longest=80),
            Number("damage", "Damage", least=1, default=3),
            Choice("level", "Level", options=level_options(), default="lethal"),
            Choice("location", "Where it lands", options=places),
        ]

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        arena, location = values["location"].split(":")
        damage = Sum.of(values["cause"] or "Harm", values["damage"])
        play.tell(f"{state[who].name} comes to harm{values['cause'] and ': '}{values['cause']}.")
        state.hits.append(Hit("", who, arena, values["level"], damage, "spread", location=location))


class Equip(Ruling):
    help = "For this scene only."

    def __init__(self, arena: Arena, kind: str, label: str) -> None:
        self.arena, self.kind, self.label = arena, kind, label

    def check(self, state: State, who: str) -> None:
        super().check(state, who)
        if len(state[who].build.weapons) >= MOST_WEAPONS:
            raise Illegal("too_many", f"{state[who].name} can carry no more.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return traits.weapon_fields(state.house, self.arena)

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        fighter, weapon = state[who], traits.weapon_from(values, self.arena)
        traits.check_weapon(values, fighter.build.skills, "skill" if values["skill"] else "rounds")
        traits.require_distinct("name", [each.name for each in (*fighter.build.weapons, weapon)])
        fighter.build.weapons.append(weapon)
        play.tell(f"{fighter.name} gains: {weapon.name} ({weapon.summary}).")


class Adjust(Ruling):
    kind, label = "adjust", "Adjust"
    help = "For whatever the story calls for, such as an ambush with crossbows loaded."

    def fields(self, state: State, who: str) -> Sequence[Field]:
        fighter = state[who]
        marks = _marks(fighter)
        fields: list[Field] = [
            Choices(
                "marks",
                f"{fighter.name} is",
                options=[Option(key, label.capitalize()) for key, (label, _) in marks.items()],
                default=[key for key, (_, is_so) in marks.items() if is_so],
            ),
            Number(
                "follow_up", "Follow-up modifier", least=-999, most=999, default=fighter.follow_up
            ),
        ]
        if fighter.turn.rank:
            fields += [
                Number("actives", "Actives left", default=min(99, fighter.turn.actives)),
                Number("reactives", "Reactives left", default=min(99, fighter.turn.reactives)),
            ]
        return fields

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        fighter, chosen = state[who], values["marks"]
        changes = [
            f"{'now' if key in chosen else 'no longer'} {label}"
            for key, (label, was_so) in _marks(fighter).items()
            if was_so != (key in chosen)
        ]
        fighter.is_unconscious, fighter.is_taken_out = "unconscious" in chosen, "out" in chosen
        fighter.is_body_stunned = "stunned" in chosen
        for key, stance in fighter.stances.items():
            stance.is_tripped, stance.is_clear = f"{key}_prone" in chosen, f"{key}_clear" in chosen
        for weapon in fighter.build.weapons:
            if weapon.rounds and f"ready:{weapon.name}" in chosen:
                fighter.prepared[weapon.name] = weapon.rounds
            elif fighter.rounds_to_prepare(weapon) <= 0:
                fighter.prepared.pop(weapon.name, None)
        for holder, name in (
            (fighter, "follow_up"),
            (fighter.turn, "actives"),
            (fighter.turn, "reactives"),
        ):
            if name in values and values[name] != getattr(holder, name):
                setattr(holder, name, values[name])
                changes.append(f"{name.replace('_', '-').capitalize()} {values[name]}")
        if not changes:
            raise Illegal("unchanged", "That changes nothing.")
        play.tell(f"The referee rules on {fighter.name}: {listed(changes)}.")


def _marks(fighter: Fighter) -> dict[str, tuple[str, bool]]:
    marks = {
        "unconscious": ("unconscious", fighter.is_unconscious),
        "out": ("taken out", fighter.is_taken_out),
        "stunned": ("shaken for one action", fighter.is_body_stunned),
    }
    for arena in (PHYSICAL, SOCIAL):
        stance = fighter.stances[arena.key]
        marks[f"{arena.key}_prone"] = arena.words["prone"], stance.is_tripped
        marks[f"{arena.key}_clear"] = arena.words["clear"], stance.is_clear
    for weapon in fighter.build.weapons:
        if weapon.rounds:
            is_ready = fighter.rounds_to_prepare(weapon) <= 0
            marks[f"ready:{weapon.name}"] = f"ready with their {weapon.name}", is_ready
    return marks


class CarryOn(SceneMove):
    kind, label, is_for_table, group = "carry_on", "Carry on for them", True, RUNNING
    help = "Takes the suggested choice for whoever is awaited. For an Active, that is Hold."

    def check(self, state: State, who: str) -> None:
        if not flow.awaited(state).who:
            raise Illegal("not_now", "Play is not waiting for anyone but you.")

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        move, mover, usual = _usual(state)
        return move.chances(state, mover, usual)

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        move, mover, usual = _usual(state)
        move.act(state, mover, usual, play)


def _usual(state: State) -> tuple[SceneMove, str, Values]:
    wait = flow.awaited(state)
    move, who = USUAL[wait.step], wait.who[0]
    return move, who, clean(move.fields(state, who), {})
