"""The smallest system that uses all of the contract, so that no real rule can move these tests."""

from dataclasses import dataclass, field
from fractions import Fraction

from larp.base.tabletop.display import Card, Chance, Face, Fact, Harm, Table
from larp.base.tabletop.fields import Choice, Number, Option, Text
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Move
from larp.scenes.rules.system import System


@dataclass
class Hurt:
    wounds: int = 0
    is_dead: bool = False


@dataclass
class Fighter:
    name: str
    secret: str
    hurt: Hurt
    has_left: bool = False


@dataclass
class Brawl:
    to_hit: int
    sides: int = 6
    prize: str = "cup"
    is_over: bool = False
    fighters: dict[str, Fighter] = field(default_factory=dict)

    @property
    def present(self):
        return {who: each for who, each in self.fighters.items() if not each.has_left}


class Always(Move):
    def check(self, state, who):
        pass


class Strike(Move):
    """The highest face rolls again, and adds."""

    kind, label = "strike", "Strike"

    def check(self, state, who):
        if state.sides == 0:
            raise Illegal("too_dark", "It is too dark to strike.")

    def fields(self, state, who):
        others = [Option(key, each.name) for key, each in state.present.items() if key != who]
        return [Choice("target", "Target", others), Number("bonus", "Bonus", default=0, most=3)]

    def chances(self, state, who, values):
        misses = state.to_hit - 1 - values["bonus"]
        return [Chance("A hit", 1 - Fraction(misses, state.sides))]

    def perform(self, state, who, values, play):
        faces = [play.dice.roll_one("Strike", state.sides)]
        while faces[-1] == state.sides:
            faces.append(play.dice.roll_one("Again", state.sides))
        total, target = sum(faces) + values["bonus"], state.fighters[values["target"]]
        target.hurt.wounds += total >= state.to_hit
        play.tell(
            f"{state.fighters[who].name} {'hits' if total >= state.to_hit else 'misses'}.",
            f"{total} against {state.to_hit}",
            [Face(state.sides, face) for face in faces],
        )


class Grab(Always):
    kind, label = "grab", "Grab"

    def fields(self, state, who):
        return [Choice("thing", "Thing", [Option("0", state.prize)])]

    def perform(self, state, who, values, play):
        play.tell(f"{state.fighters[who].name} grabs the {state.prize}.")


class Slay(Always):
    kind, label, needs_referee = "slay", "Death", True

    def perform(self, state, who, values, play):
        state.fighters[who].hurt.is_dead = True
        play.tell(f"{state.fighters[who].name} dies.")


class Arrange(Always):
    kind, label, is_for_table = "arrange", "Arranging", True

    def fields(self, state, who):
        return [Number("sides", "Die", default=state.sides), Text("prize", "Prize", state.prize)]

    def perform(self, state, who, values, play):
        state.sides, state.prize = values["sides"], values["prize"]


class End(Always):
    kind, label, is_for_table = "end", "Ending", True

    def perform(self, state, who, values, play):
        state.is_over = True


class Toy(System):
    key, name, summary = "toy", "Toy", "For tests."
    state_type, condition_type = Brawl, Hurt
    settings = [Number("to_hit", "To hit", default=4)]
    moves = [Strike(), Grab(), Slay(), Arrange(), End()]
    care = []
    stock_npcs = {"Thug": {"secret": "afraid"}}

    def trait_fields(self, settings):
        return [Text("secret", "Secret", "none")]

    def describe(self, person):
        return []

    def harms(self, person):
        return [Harm("Wound", "light")] * person.condition.wounds

    def heal(self, person):
        pass

    def unheal(self, person, truly, falsely):
        pass

    def opening_fields(self, settings):
        return [Text("place", "Place", "yard")]

    def open(self, settings, values, play):
        play.tell(f"In the {values['place']}", tone="heading")
        return Brawl(settings["to_hit"])

    def join(self, state, person, play):
        state.fighters[person.who] = Fighter(person.name, person.traits["secret"], person.condition)
        play.tell(f"{person.name} arrives.")

    def leave(self, state, who, play):
        state.fighters[who].has_left = True
        play.tell(f"{state.fighters[who].name} leaves.")

    def close(self, state, play):
        if state.sides == 0:
            raise Illegal("too_dark", "Light a lamp first.")
        play.tell("It is over.")

    def table(self, state):
        cards = [
            Card(who, [Fact("Wounds", str(each.hurt.wounds))], private=[Fact(each.secret)])
            for who, each in state.present.items()
        ]
        return Table("Brawling", "Anyone may strike.", list(state.present)[:1], cards)

    def lasting(self, state, who):
        return state.fighters[who].hurt

    def is_dead(self, condition):
        return condition.is_dead

    def is_over(self, state):
        return state.is_over
