"""What is done from a sheet, between scenes, and the referee's corrections there."""

import re
from collections.abc import Sequence

from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Choice, Choices, Field, Number, Option, Spread, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Move, Play
from larp.base.words import counted, listed
from larp.scenes.rules.mage_blade import healing, odds
from larp.scenes.rules.mage_blade.arenas import ARENAS, arena_of, attribute_options
from larp.scenes.rules.mage_blade.condition import (
    LETHAL,
    PERMANENT,
    SUBDUING,
    Condition,
    Wound,
    added,
    in_order,
    spread_text,
)
from larp.scenes.rules.mage_blade.house import House
from larp.scenes.rules.mage_blade.sums import Sum, roll
from larp.scenes.rules.system import Person

Patient = Person[Condition]


def _wounds(person: Patient) -> list[Wound]:
    return [] if person.condition.is_dead else person.condition.wounds


def _movable(person: Patient) -> list[Wound]:
    return [each for each in _wounds(person) if each.mended and len(each.points | each.mended) > 1]


class PlaceHealing(Move[Patient]):
    kind, label = "place_healing", "Choose where it healed"
    help = "Points come back by themselves where you are weakest. You may place them otherwise."

    def check(self, state: Patient, who: str) -> None:
        if not _movable(state):
            raise Illegal("nothing_healed", "Nothing has healed that could be placed elsewhere.")

    def fields(self, state: Patient, who: str) -> Sequence[Field]:
        return [
            Spread(
                wound.key,
                f"{wound.name} healed",
                options=[
                    Option(place, f"{wound.label(place)} ({points} to heal)", most=points)
                    for place, points in added(wound.points, wound.mended).items()
                ],
                points=sum(wound.mended.values()),
                default=wound.mended,
            )
            for wound in _movable(state)
        ]

    def perform(self, state: Patient, who: str, values: Values, play: Play) -> None:
        for wound in _movable(state):
            chosen = values[wound.key]
            taken_off = {place: -points for place, points in chosen.items()}
            wound.points, wound.mended = added(added(wound.points, wound.mended), taken_off), {}
            play.tell(f"{state.name} has healed {wound.name.lower()}: {spread_text(chosen)}.")


class Recover(Move[Patient]):
    kind, label = "recover", "Roll for a week's recovery"
    help = (
        "Each 2 of margin heals a further point. Failing costs nothing. "
        "If someone cared for you, have a referee make the roll and add their skill."
    )

    def check(self, state: Patient, who: str) -> None:
        if not any(each.rolls_due for each in _wounds(state)):
            raise Illegal("no_roll_due", "A roll comes with each full week of Lethal recovery.")

    def fields(self, state: Patient, who: str) -> Sequence[Field]:
        due = [each for each in _wounds(state) if each.rolls_due]
        skills = " or ".join(sorted({ARENAS[each.arena].first_aid for each in due}))
        options = [Option(w.key, w.name, help=f"{counted(w.rolls_due, 'roll')} due") for w in due]
        most = House(**state.settings).most_skill
        return [
            Choice("wound", "For", options=options, is_advanced=len(due) == 1),
            Text(
                "carer",
                "Who cared for them",
                longest=80,
                help="Leave it empty if nobody did.",
                needs_referee=True,
            ),
            Number("skill", f"The carer's {skills}", most=most, default=0, needs_referee=True),
        ]

    def chances(self, state: Patient, who: str, values: Values) -> Sequence[Chance]:
        wound, target = self._read(state, values)
        return [
            Chance(
                f"Heals {points} or more (TN {target.total})",
                odds.succeeds(target.total, points * healing.MARGIN_PER_POINT),
            )
            for points in range(1, min(3, wound.total) + 1)
        ]

    def perform(self, state: Patient, who: str, values: Values, play: Play) -> None:
        if values["skill"] and not values["carer"]:
            raise Illegal.value("carer", "Name the carer whose skill this is.")
        wound, target = self._read(state, values)
        rolled = roll(play, f"{state.name}'s recovery", target)
        wound.rolls_due -= 1
        healed = healing.mend(state, wound, max(0, rolled.margin) // healing.MARGIN_PER_POINT)
        tended = f", tended by {values['carer']}," if values["carer"] else ""
        result = f"heals {spread_text(healed)}" if healed else "heals no faster"
        play.tell(
            f"{state.name}{tended} {result}.",
            str(rolled),
            [rolled.die],
            "good" if healed else "plain",
        )

    def _read(self, person: Patient, values: Values) -> tuple[Wound, Sum]:
        wound = next(each for each in _wounds(person) if each.key == values["wound"])
        arena = ARENAS[wound.arena]
        target = Sum.of(arena.body.title(), healing.current(person, arena.body))
        return wound, target.add(arena.first_aid, values["skill"])


def _permanent(person: Patient) -> list[str]:
    return [p for each in _wounds(person) if each.kind == PERMANENT for p in in_order(each.points)]


class Regain(Move[Patient]):
    kind, label = "regain", "Regain a permanent point"

    def check(self, state: Patient, who: str) -> None:
        cost, held = House(**state.settings).regain_cost, state.condition.experience
        if not _permanent(state):
            raise Illegal("nothing_lost", f"{state.name} has no permanent damage to regain.")
        if held < cost:
            raise Illegal("too_dear", f"It costs {cost} experience, and {state.name} has {held}.")

    def fields(self, state: Patient, who: str) -> Sequence[Field]:
        label = f"For {House(**state.settings).regain_cost} experience, regain 1"
        return [
            Choice("attribute", label, options=[Option(p, p.title()) for p in _permanent(state)])
        ]

    def perform(self, state: Patient, who: str, values: Values, play: Play) -> None:
        attribute, cost = values["attribute"], House(**state.settings).regain_cost
        state.condition.experience -= cost
        state.condition.hurt(arena_of(attribute).key, PERMANENT, {attribute: -1}, play.now.at)
        play.tell(
            f"{state.name} regains 1 {attribute.title()}, for {cost} experience.", tone="good"
        )


class Correction(Move[Patient]):
    needs_referee, group = True, "Referee's corrections"

    def check(self, state: Patient, who: str) -> None:
        return


class AwardExperience(Correction):
    kind, label = "experience", "Award experience"
    help = "It buys back permanent points. A negative number takes some away."

    def fields(self, state: Patient, who: str) -> Sequence[Field]:
        least = -state.condition.experience
        return [Number("points", "Experience", least=least, most=999, default=1)]

    def perform(self, state: Patient, who: str, values: Values, play: Play) -> None:
        state.condition.experience += values["points"]
        play.tell(
            f"{state.name} has {state.condition.experience} experience ({values['points']:+})."
        )


class AddDamage(Correction):
    kind, label = "add_damage", "Record damage"
    help = "For a wound that was taken away from the table."

    def fields(self, state: Patient, who: str) -> Sequence[Field]:
        kinds = [Option(each, each.title()) for each in (SUBDUING, LETHAL, PERMANENT)]
        return [
            Choice("attribute", "Attribute", options=attribute_options()),
            Choice("level", "Level", options=kinds, default=LETHAL),
            Number("points", "Points", least=1, most=20, default=1),
        ]

    def perform(self, state: Patient, who: str, values: Values, play: Play) -> None:
        attribute, level, points = values["attribute"], values["level"], values["points"]
        if points > (left := healing.current(state, attribute)):
            raise Illegal.value("points", f"{attribute.title()} has only {left} left.")
        state.condition.settle_healing()
        state.condition.hurt(arena_of(attribute).key, level, {attribute: points}, play.now.at)
        play.tell(
            f"{state.name} takes {points} {level.title()} on {attribute.title()}.", tone="bad"
        )


class RemoveHarm(Correction):
    kind, label = "remove_harm", "Lessen or remove harm"
    help = "For healing magic, or a mistake."

    def check(self, state: Patient, who: str) -> None:
        if not self.fields(state, who):
            raise Illegal("unhurt", f"{state.name} is unhurt.")

    def fields(self, state: Patient, who: str) -> Sequence[Field]:
        condition = state.condition
        fields: list[Field] = [
            Number(
                _field_name(wound, place),
                f"{wound.name}: {wound.label(place)}",
                most=wound.points[place],
                default=wound.points[place],
            )
            for wound in condition.wounds
            for place in in_order(wound.points)
        ]
        marks = [Option(each, each) for each in condition.maimings]
        marks += [Option("broken", "Socially broken")] * condition.is_broken
        marks += [Option("dead", "Dead")] * condition.is_dead
        return fields + [Choices("lifted", "No longer true", options=marks)] * bool(marks)

    def perform(self, state: Patient, who: str, values: Values, play: Play) -> None:
        condition, lifted = state.condition, values.get("lifted", [])
        changes = [f"no longer {each.lower()}" for each in lifted]
        for wound in list(condition.wounds):
            for place in in_order(wound.points):
                left = values[_field_name(wound, place)]
                if healed := wound.points[place] - left:
                    condition.hurt(wound.arena, wound.kind, {place: -healed}, play.now.at)
                    changes.append(f"{wound.name.lower()} on {wound.label(place)} down to {left}")
        if not changes:
            raise Illegal("unchanged", "That changes nothing. Lower a number, or tick something.")
        condition.maimings = [each for each in condition.maimings if each not in lifted]
        condition.is_broken &= "broken" not in lifted
        condition.is_dead &= "dead" not in lifted
        play.tell(f"{state.name}: {listed(changes)}.", tone="good")


def _field_name(wound: Wound, place: str) -> str:
    """A field's name, such as physical_lethal_wits. Other marks in a track's are escaped."""
    escaped = re.sub("[^A-Za-z0-9]", lambda mark: f"_{ord(mark[0]):x}_", place)
    return f"{wound.key}_{escaped}"
