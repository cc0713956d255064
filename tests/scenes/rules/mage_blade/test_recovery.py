from dataclasses import fields
from fractions import Fraction

import pytest

from larp.base.tabletop.fields import clean
from larp.scenes.rules.mage_blade.condition import Condition
from larp.scenes.rules.mage_blade.house import House
from tests.scenes.rules.driving import START, Scene, Sheet, moment, person
from tests.scenes.rules.mage_blade.fights import SYSTEM, refused


def wounded(**kinds):
    condition = Condition()
    for kind, points in kinds.items():
        condition.hurt("physical", kind, points, START)
    return Sheet(SYSTEM, person(SYSTEM, "ann", condition=condition))


def points(sheet):
    return {each.kind: each.points for each in sheet.condition.wounds}


def test_example_13_a_week_with_a_carer():
    sheet = wounded(lethal={"wits": 3, "agility": 3})
    with refused("each full week"):
        sheet.do("ann", "recover", [4])
    sheet.wait_until(moment(days=7))
    care = {"carer": "Bob", "skill": 6}
    assert sheet.chances("ann", "recover", **care)["Heals 3 or more (TN 11)"] == Fraction(5, 20)
    with refused("Name the carer"):
        sheet.do("ann", "recover", [4], skill=6)
    sheet.do("ann", "recover", [4], **care)
    assert sheet.condition.wounds[0].total == 6 - 4
    assert "recover" not in sheet.offered("ann")


def test_failing_the_weekly_roll_costs_nothing():
    sheet = wounded(lethal={"wits": 3})
    sheet.wait_until(moment(days=7))
    sheet.do("ann", "recover", [20])
    assert points(sheet) == {"lethal": {"wits": 2}}


def test_subduing_heals_hourly_where_it_is_worst_unless_the_owner_chooses():
    sheet = wounded(subduing={"wits": 5, "body": 2})
    sheet.wait_until(moment(days=2.5 / 24))
    assert points(sheet) == {"subduing": {"wits": 3, "body": 2}}
    sheet.do("ann", "place_healing", physical_subduing={"body": 2})
    assert points(sheet) == {"subduing": {"wits": 5}}
    assert "place_healing" not in sheet.offered("ann")


def test_subduing_heals_from_the_end_of_the_fight():
    scene = Scene(SYSTEM).join("ann", condition=wounded(subduing={"wits": 5}).condition)
    scene.now = moment(days=1)
    scene.close()
    assert scene.lasting("ann").wounds[0].since == moment(days=1).at


def test_healing_in_steps_is_healing_at_once():
    harm = {
        "subduing": {"wits": 2, "body": 1},
        "lethal": {"wits": 2, "body": 3},
        "permanent": {"agility": 1},
        "persistent": {"Rumour": 6},
    }
    stepwise, at_once = wounded(**harm), wounded(**harm)
    for hours in range(0, 24 * 22 + 1, 2):
        stepwise.wait_until(moment(days=hours / 24))
    at_once.wait_until(moment(days=22))
    assert stepwise.condition == at_once.condition
    totals = {each.kind: each.total for each in at_once.condition.wounds}
    assert totals == {"lethal": 2, "permanent": 1, "persistent": 3}


def test_permanent_points_are_regained_with_experience():
    sheet = wounded(permanent={"wits": 2})
    with refused("costs 5 experience, and Ann has 0"):
        sheet.do("ann", "regain")
    sheet.do("ann", "experience", points=6)
    sheet.do("ann", "regain")
    assert (points(sheet), sheet.condition.experience) == ({"permanent": {"wits": 1}}, 1)


def test_the_referee_corrects_a_sheet():
    sheet = wounded()
    with refused("only 5 left"):
        sheet.do("ann", "add_damage", attribute="wits", points=6)
    sheet.do("ann", "add_damage", attribute="wits", points=5)
    (harm,) = SYSTEM.harms(sheet.state)
    assert harm.effect == "Wits -5. An attribute at 0 incapacitates."
    assert "Wits 0/5" in SYSTEM.describe(sheet.state)[0].text
    sheet.condition.is_dead, sheet.condition.maimings = True, ["Left arm severed"]
    sheet.do("ann", "remove_harm", physical_lethal_wits=0, lifted=["dead", "Left arm severed"])
    assert sheet.condition == Condition()


@pytest.mark.parametrize(
    ("traits", "reason"),
    [
        ({"wits": 11}, "from 1 to 10"),
        ({"skills": [{"name": "vigor"}]}, "already one called vigor"),
        ({"gear": ["sword"], "weapons": [{"name": "Sword"}]}, "already one called Sword"),
        ({"weapons": [{"name": "Axe", "skill": "Axes"}]}, "not one of their skills"),
        ({"weapons": [{"name": "Axe", "rounds": 2}]}, "takes no preparing"),
        ({"evidence": [{"name": "Letter", "rating": 6}]}, "from 0 to 5"),
    ],
)
def test_traits_are_checked(traits, reason):
    with refused(reason):
        person(SYSTEM, "ann", traits)


def test_every_house_number_is_a_setting():
    assert {each.name for each in SYSTEM.settings} == {each.name for each in fields(House)}


@pytest.mark.parametrize("name", SYSTEM.stock_npcs)
def test_stock_npcs_fit_the_tightest_settings(name):
    tightest = {each.name: each.least for each in SYSTEM.settings if each.name.startswith("most_")}
    traits = SYSTEM.stock_npcs[name]
    assert SYSTEM.clean_traits(traits, clean(SYSTEM.settings, tightest)) == traits
