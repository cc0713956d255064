"""Moves made from a sheet, between scenes. All are the referee's."""

from collections.abc import Sequence

from larp.base.tabletop.dice import Die
from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Choice, Field, Number, Option, Spread, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Move, Play
from larp.scenes.rules.cortex import clashes, corrections, odds, picking, steps
from larp.scenes.rules.cortex.condition import Condition, botch_trauma, treat_stress, treat_trauma
from larp.scenes.rules.cortex.settings import Rules
from larp.scenes.rules.cortex.state import Rolled
from larp.scenes.rules.cortex.steps import PAST, rating, rollable
from larp.scenes.rules.system import Person

Patient = Person[Condition]
MOST_DICE = 10


class Care(Move[Patient]):
    needs_referee = True

    def check(self, state: Patient, who: str) -> None:
        if state.condition.is_ended:
            raise Illegal("ended", f"{state.name}'s story has ended.")


class Rest(Care):
    kind = "rest"
    label = "Take a rest scene"
    help = "All stress steps back, and a type that was stressed out clears."

    def check(self, state: Patient, who: str) -> None:
        super().check(state, who)
        if not state.condition.stress:
            raise Illegal("nothing_to_treat", f"{state.name} has no stress.")

    def perform(self, state: Patient, who: str, values: Values, play: Play) -> None:
        corrections.mend(state.condition, state.name, play, is_new_act=False)


class NewAct(Care):
    kind = "new_act"
    label = "Begin a new act"
    help = "All trauma steps back."

    def check(self, state: Patient, who: str) -> None:
        super().check(state, who)
        if not set(state.condition.trauma.values()) - {PAST}:
            raise Illegal("nothing_to_treat", f"{state.name} has no trauma that an act would ease.")

    def perform(self, state: Patient, who: str, values: Values, play: Play) -> None:
        corrections.mend(state.condition, state.name, play, is_new_act=True)


def _harms(condition: Condition) -> dict[str, int]:
    return {name: die for name, die in corrections.harm_dice(condition).items() if die}


def _pools(state: Patient, values: Values) -> tuple[list[int], list[int]]:
    rules = Rules.read(state.settings)
    pool, doom = (
        [steps.read(die) for die, count in values[name].items() for _ in range(count)]
        for name in ("pool", "doom")
    )
    if not pool:
        raise Illegal.value("pool", "Take at least one die.")
    doom += [rules.doom_padding] * (rules.doom_least - len(doom))
    return pool, [*doom, rollable(_harms(state.condition)[values["harm"]])]


def _roll(name: str, sizes: Sequence[int], keep: int, play: Play) -> tuple[int, int]:
    faces = play.dice.roll(f"{name} rolls", [Die(sides) for sides in sizes])
    dice = [Rolled(sides, face, "") for sides, face in zip(sizes, faces, strict=True)]
    pick = picking.best_total(dice, keep)
    clashes.announce(name, dice, pick, 0, play)
    return picking.total_of(dice, pick), picking.effects_of(dice, pick)[0]


class Recover(Care):
    kind = "recover"
    label = "Roll a recovery"
    help = "Their own or an ally's, with best totals. Failing worsens trauma."

    def check(self, state: Patient, who: str) -> None:
        super().check(state, who)
        if not _harms(state.condition):
            raise Illegal("nothing_to_treat", f"{state.name} has no stress or trauma.")

    def fields(self, state: Patient, who: str) -> Sequence[Field]:
        harms = _harms(state.condition).items()
        options = [Option(name, f"{name.capitalize()}, {rating(die)}") for name, die in harms]
        return [
            Choice("harm", "Treat", options),
            Spread("pool", "The healer's dice", steps.options(), MOST_DICE, False, {"d8": 3}),
            Spread("doom", "The doom pool", steps.options(), MOST_DICE, False, {"d6": 2}),
            Number("keep", "Dice in the healer's total", 2, 5, 2, is_advanced=True),
        ]

    def chances(self, state: Patient, who: str, values: Values) -> Sequence[Chance]:
        rules, (pool, doom) = Rules.read(state.settings), _pools(state, values)
        keep, ties_win = values["keep"], rules.ties == "action"
        chance = odds.succeeds(pool, doom, keep=keep, ties_win=ties_win, ones_fail=rules.ones_fail)
        return [Chance("Succeeds", chance)]

    def perform(self, state: Patient, who: str, values: Values, play: Play) -> None:
        rules, (pool, doom) = Rules.read(state.settings), _pools(state, values)
        kind, harm = values["harm"].split()
        total, effect = _roll("The healer", pool, values["keep"], play)
        against, opposing = _roll("The doom pool", doom, 2, play)
        sums = f"{total} against {against}"
        if (total or not rules.ones_fail) and picking.succeeds(total, against, rules):
            effect, stepping = picking.stepped(effect, total - against, opposing, rules)
            play.tell("The recovery succeeds.", f"{sums}; {stepping}", tone="good")
            treat = treat_stress if harm == "stress" else treat_trauma
            treat(state.condition, state.name, kind, effect, play)
        else:
            play.tell("The recovery fails.", sums, tone="bad")
            if harm == "trauma":
                botch_trauma(state.condition, state.name, kind, play)


class Correct(Care):
    kind = "correct"
    label = "Correct stress, trauma or plot points"
    group = "Corrections"

    def check(self, state: Patient, who: str) -> None:
        """Allow it even for the ended, whom it can bring back."""

    def fields(self, state: Patient, who: str) -> Sequence[Field]:
        return corrections.correction_fields(state.condition, is_npc=state.is_npc)

    def perform(self, state: Patient, who: str, values: Values, play: Play) -> None:
        corrections.correct(state.condition, state.name, values, play)


class Spare(Care):
    kind = "spare"
    label = "Spare them"
    help = "Their trauma goes back to d12."

    def check(self, state: Patient, who: str) -> None:
        corrections.require_ending(state.condition, state.name)

    def perform(self, state: Patient, who: str, values: Values, play: Play) -> None:
        corrections.spare(state.condition, state.name, play)


class End(Spare):
    kind = "end"
    label = "Confirm their end"
    help = "Their trauma is past d12."
    confirm = corrections.END_QUESTION

    def perform(self, state: Patient, who: str, values: Values, play: Play) -> None:
        corrections.end(state.condition, state.name, play)


CARE: list[Move[Patient]] = [Spare(), End(), Rest(), NewAct(), Recover(), Correct()]
