from fractions import Fraction

import pytest

from larp.base.tabletop.moves import TABLE
from larp.scenes.rules.mage_blade.house import House
from larp.scenes.rules.mage_blade.tasks import grade
from tests.scenes.rules.mage_blade.fights import fight, gathered, refused

FOURTEEN = {"attribute": "dexterity", "skill": "Melee"}
CASE = {
    "form": "complex",
    "modifier": 1,
    "later": [FOURTEEN | {"modifier": -2}, FOURTEEN | {"modifier": -1}],
}


def task(settings=None, **values):
    scene = gathered(bob={"dexterity": 8}, settings=settings)
    scene.do(TABLE, "set_task", **FOURTEEN | values)
    return scene


def rolls(scene, *faces, who="ann"):
    for face in faces:
        scene.do(who, "roll_task", [face])


def test_example_1_what_cannot_fail_is_not_rolled():
    scene = task(name="The broad bridge", modifier=6)
    assert "cannot fail" in scene.told
    assert not scene.state.tasks
    assert task(modifier=5).table.waiting_for == ["ann"]


@pytest.mark.parametrize(("face", "told"), [(12, "succeeds by 0"), (15, "fails by 3")])
def test_example_2_margin(face, told):
    scene = task(modifier=-2)
    rolls(scene, face)
    assert told in scene.told
    assert not scene.state.tasks


def test_example_3_complex():
    scene = task(**CASE)
    assert scene.chances("ann", "roll_task")["Graded at least solid"] == Fraction(259, 400)
    rolls(scene, 7, 10, 16)
    assert "graded solid, with +3" in scene.told
    assert [grade(House(), total, 3) for total in (-1, 0, 3, 10, 15, 50)] == [
        *("failed", "thin", "thin", "strong", "outstanding", "outstanding")
    ]


def test_a_complex_task_does_not_fail_early_and_rounds_down():
    scene = task(**CASE)
    rolls(scene, 20, 12, 13)
    assert "graded failed, with -3" in scene.told


def test_the_follow_up_modifies_one_roll_and_can_be_kept():
    scene = task(**CASE)
    rolls(scene, 7, 10, 16)
    for values, tn in (({"follow_up": False}, 14), ({}, 17), ({}, 14)):
        scene.do(TABLE, "set_task", **FOURTEEN)
        scene.do("ann", "roll_task", [10], **values)
        assert f"TN {tn} " in scene.told


def test_example_4_extended():
    scene = task(form="extended", goal=15)
    assert scene.chances("ann", "roll_task")["Done within 3 rolls at this TN"] == Fraction(
        1393, 4000
    )
    for face, total in ((6, 8), (17, 5), (4, 15)):
        rolls(scene, face)
        assert f"stands at {total} of 15" in scene.told
    assert "has done it" in scene.told
    scene = task(form="extended", goal=15)
    rolls(scene, 15)
    assert "has failed" in scene.told
    assert not scene.state.tasks


def test_a_race_is_judged_when_everyone_has_rolled():
    scene = task(form="race", who=["ann", "bob"], goal=10)
    rolls(scene, 4)
    with refused("Bob is to roll"):
        rolls(scene, 4)
    rolls(scene, 3, who="bob")
    assert "Bob wins the race" in scene.told


def test_level_racers_roll_on():
    scene = task(form="race", who=["ann", "bob"], goal=10)
    rolls(scene, 4)
    rolls(scene, 4, who="bob")
    assert "roll on" in scene.told
    rolls(scene, 12, who="bob")
    rolls(scene, 11)
    assert "Ann wins the race" in scene.told


def test_the_last_racer_must_still_reach_the_goal():
    scene = task(form="race", who=["ann", "bob"], goal=10)
    rolls(scene, 20)
    rolls(scene, 13, who="bob")
    assert scene.table.waiting_for == ["bob"]


def test_a_race_needs_rivals_and_a_complex_task_rolls():
    with refused("two rivals"):
        task(form="race")
    with refused("one more roll"):
        task(form="complex", later=[])


@pytest.mark.parametrize(("settings", "perks"), [({}, 2), ({"perk_margin": 3}, 4)])
def test_perks(settings, perks):
    scene = task(settings)
    rolls(scene, 1)
    for _ in range(perks):
        scene.do("ann", "perk", text="Nobody saw")
    with refused("no perk"):
        scene.do("ann", "perk", text="More")


def test_the_referee_calls_off_a_task_or_rolls_for_someone():
    scene = task(who=["ann", "bob"])
    scene.do(TABLE, "call_off_task", task="ann")
    scene.do(TABLE, "carry_on", [14])
    assert "Bob succeeds by 0" in scene.told
    assert not scene.state.tasks


def test_using_a_skill_is_shaken_by_a_later_reaction():
    scene = fight()
    scene.do("ann", "use_skill", **FOURTEEN)
    scene.do("bob", "strike")
    scene.do("ann", "react")
    assert scene.chances("ann", "roll")["Ann succeeds (TN 9)"] == Fraction(9, 20)


@pytest.mark.parametrize(("sets_back", "total"), [(True, 7), (False, 10)])
def test_damage_comes_off_an_extended_task(sets_back, total):
    scene = fight(settings={"damage_sets_back": sets_back})
    scene.do("ann", "extended_task", text="Ward", **FOURTEEN)
    scene.do("bob", "hold")
    scene.do("ann", "roll", [4])
    scene.do("ann", "harm", damage=3)
    scene.do("ann", "spread", damage={"endurance": 3})
    assert scene.state.tasks[0].entrants[0].total == total
    assert scene.fields("ann", "extended_task") == {}
