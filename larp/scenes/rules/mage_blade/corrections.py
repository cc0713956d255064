"""What the referee does from a sheet, between scenes."""

import re
from collections.abc import Sequence

from larp.base.tabletop.fields import Choice, Choices, Field, Number, Option, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Move, Play
from larp.base.words import listed
from larp.scenes.rules.mage_blade import healing
from larp.scenes.rules.mage_blade.arenas import arena_of, attribute_options
from larp.scenes.rules.mage_blade.care import Patient
from larp.scenes.rules.mage_blade.condition import LETHAL, PERMANENT, SUBDUING, Wound, in_order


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
