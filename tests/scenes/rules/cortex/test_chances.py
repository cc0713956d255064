"""The odds that are shown are those of the dice that are then rolled."""

from fractions import Fraction

import pytest

from larp.base.tabletop.fields import clean
from larp.base.tabletop.moves import TABLE
from larp.scenes.rules.cortex import odds
from larp.scenes.rules.cortex.condition import Condition
from larp.site.odds.calculator.games import GAMES
from tests.scenes.rules.cortex.playing import CORTEX, duel, roll, rolling
from tests.scenes.rules.driving import Sheet, person

ONES_COUNT = {"ones_fail": False}


@pytest.mark.parametrize(
    ("kind", "who", "answer", "against"),
    [("attack", "orc", "react", [8, 8, 8, 8]), ("recover", TABLE, "roll_doom", [6, 6, 8])],
)
def test_own_stress_is_met_at_its_new_size(kind, who, answer, against):
    scene = duel(stress={"mental": 6})
    shown, *_ = scene.chances("ann", kind, own_stress="mental").values()
    assert scene.lasting("ann").stress == {"mental": 6}
    roll(scene, "ann", kind, [2] * 4, own_stress="mental")
    lines = scene.do(who, answer, [2] * len(against))
    assert [die.sides for die in lines[0].dice] == against
    assert shown == odds.succeeds([8, 8, 8, 6], against)


def test_a_reaction_has_to_beat_all_ones_where_they_do_not_fail():
    scene = duel(orc=rolling(4), settings=ONES_COUNT)
    roll(scene, "ann", "attack", [1, 1, 1])
    assert scene.chances("orc", "react")["Stops a total of 0"] == Fraction(3, 4)


def test_a_recovery_on_a_sheet_follows_the_setting_for_all_ones():
    def chance(settings):
        ann = person(CORTEX, "ann", condition=Condition(stress={"mental": 4}), settings=settings)
        return Sheet(CORTEX, ann).chances("ann", "recover", pool={"d4": 1})["Succeeds"]

    assert chance(ONES_COUNT) - chance({}) == Fraction(1, 4 * 6 * 6 * 4)


def test_a_contest_needs_more_than_the_last_total():
    scene = duel(rolling(8), rolling(8))
    scene.do(TABLE, "start_chase", mode="contest")
    assert scene.chances("orc", "chase")["Sets the pace"] == Fraction(7, 8)
    roll(scene, "orc", "chase", [5])
    assert scene.chances("ann", "chase")["Beats 5"] == Fraction(3, 8)


def test_the_calculators_effects_stop_at_d12_where_a_scenes_do():
    def effects(**settings):
        game = GAMES["cortex"]
        answer = game.questions[0].ask({"pool": "3d12", "vs": "d4"}, clean(game.settings, settings))
        return answer.charts[1].results

    free, capped = effects(), effects(overwhelm=False)
    assert (max(capped), capped[12]) == (12, free[12] + free[14])
