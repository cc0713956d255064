"""Unopposed rolls, and whatever else a turn is spent on."""

from collections.abc import Sequence

from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Choice, Field, Number, Option, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import sentence
from larp.scenes.rules.ripples import odds
from larp.scenes.rules.ripples.descriptions import (
    Described,
    description_fields,
    modifiers,
    roll_as_described,
)
from larp.scenes.rules.ripples.flow import OTHER_ROLLS, end_turn, require_time_to_act, require_turn
from larp.scenes.rules.ripples.pools import sum_of
from larp.scenes.rules.ripples.state import State

DIFFICULTIES = {
    "trivial": 10,
    "moderate": 20,
    "hard": 30,
    "memorable": 40,
    "fantastic": 60,
    "legendary": 80,
    "impossible": 100,
}
NO_ROLL, OTHER = "none", "other"


class UnopposedRoll(Described):
    kind = "roll"
    label = "Roll against a difficulty"
    group = OTHER_ROLLS
    first_options: Sequence[Option] = ()
    usual_difficulty = "moderate"

    def check(self, state: State, who: str) -> None:
        if state.phase == "conflict":
            raise Illegal("in_conflict", "In a conflict, do something else on your turn.")
        require_time_to_act(state, who)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        options = [
            *self.first_options,
            *(Option(name, f"{name.title()} ({need})") for name, need in DIFFICULTIES.items()),
            Option(OTHER, "Another number"),
        ]
        return [
            Choice("difficulty", "Difficulty", options, self.usual_difficulty),
            Number("number", "Number to reach", 1, 200, 25, shown_if=("difficulty", (OTHER,))),
            *description_fields(state[who], state.rules, "What you do", ""),
        ]

    def is_rolled(self, values: Values) -> bool:
        return bool(values["difficulty"] != NO_ROLL)

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        if not self.is_rolled(values):
            return ()
        dice, need = state[who].traits.dice, _difficulty(values)
        added = sum_of(modifiers(state[who], values, state.rules))
        return [
            Chance("Success", odds.reaches(dice, need, added)),
            Chance("Critical", odds.reaches(dice, need + state.rules.critical_margin, added)),
        ]

    def announce(self, state: State, who: str, values: Values) -> str:
        if not self.is_rolled(values):
            doing = "does something else"
        elif values["difficulty"] == OTHER:
            doing = f"tries something of difficulty {values['number']}"
        else:
            doing = f"tries something {values['difficulty']}"
        return sentence(f"{state[who].name} {doing}", values["description"])

    def resolve(self, state: State, who: str, values: Values, play: Play) -> None:
        end_turn(state, who)
        if not self.is_rolled(values):
            return
        someone, need = state[who], _difficulty(values)
        added = modifiers(someone, values, state.rules)
        rolled = roll_as_described(someone, values, added, "roll", play)
        sums = f"{rolled.arithmetic}, against {need}"
        if rolled.total < need:
            play.tell(f"{someone.name} fails.", sums, rolled.shown, "bad")
        else:
            how = " critically" if rolled.total - need >= state.rules.critical_margin else ""
            play.tell(f"{someone.name} succeeds{how}.", sums, rolled.shown, "good")


class SomethingElse(UnopposedRoll):
    kind = "something_else"
    label = "Do something else"
    group = ""
    first_options = (Option(NO_ROLL, "No roll"),)
    usual_difficulty = NO_ROLL

    def check(self, state: State, who: str) -> None:
        require_turn(state, who)


def _difficulty(values: Values) -> int:
    difficulty = values["difficulty"]
    return int(values["number"]) if difficulty == OTHER else DIFFICULTIES[difficulty]
