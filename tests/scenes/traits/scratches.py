"""A dice system small enough to hold in the head: each day heals cuts by your grit."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction

from larp.base.tabletop.display import Chance, Fact, Harm
from larp.base.tabletop.fields import Flag, Number, Text
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Move
from larp.scenes.rules.system import System


@dataclass
class Skin:
    cuts: int = 0
    since: datetime | None = None
    is_dead: bool = False


class Bandage(Move):
    kind, label = "bandage", "Bandage"

    def check(self, person, who):
        if not person.condition.cuts:
            raise Illegal("unhurt", "There is nothing to bandage.")

    def fields(self, person, who):
        return [Number("skill", "Skill", most=5, default=0)]

    def chances(self, person, who, values):
        return [Chance("It helps", Fraction(1 + values["skill"], 6))]

    def perform(self, person, who, values, play):
        face = play.dice.roll_one("Bandaging", 6)
        person.condition.cuts -= face + values["skill"] >= 6
        play.tell(f"{person.name} is bandaged.", f"{face} + {values['skill']}")


class Slay(Move):
    kind, label, needs_referee = "slay", "Confirm death", True

    def check(self, person, who):
        pass

    def perform(self, person, who, values, play):
        person.condition.is_dead = True


class Scratches(System):
    key, name, summary = "scratches", "Scratches", "Cuts heal."
    condition_type = Skin
    settings = (
        Number("most_grit", "Highest grit", least=1, default=9),
        Flag("mottoes", "Mottoes", default=True),
    )
    care = (Bandage(), Slay())
    open = join = leave = close = table = lasting = None

    def trait_fields(self, settings):
        grit = Number("grit", "Grit", least=1, most=settings["most_grit"], default=1)
        return [grit, Text("motto", "Motto")] if settings["mottoes"] else [grit]

    def describe(self, person):
        return [Fact(name.title(), str(value)) for name, value in person.traits.items()]

    def harms(self, person):
        cuts, healing = person.condition.cuts, f"As of {person.now.at}"
        return [Harm("Cuts", f"{cuts} deep", "They sting", healing, "A <scar>")] if cuts else []

    def heal(self, person):
        skin = person.condition
        if skin.since:
            days = (person.now.at - skin.since).days
            skin.cuts = max(0, skin.cuts - days * person.traits["grit"])
            skin.since += timedelta(days=days)

    def unheal(self, person, truly, falsely):
        person.condition.cuts += truly.cuts - falsely.cuts

    def is_dead(self, condition):
        return condition.is_dead
