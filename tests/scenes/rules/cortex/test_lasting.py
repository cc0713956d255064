"""Trauma, endings, healing, care and traits."""

import pytest

from larp.base.tabletop.moves import TABLE
from larp.scenes.rules.cortex.condition import Condition
from larp.scenes.rules.cortex.stock import power_set
from tests.scenes.rules.cortex.playing import CORTEX, duel, refused, roll, rolling
from tests.scenes.rules.driving import START, Sheet, moment, person


def sheet(settings=None, **harm):
    condition = Condition(**harm, stress_since=START, trauma_since=START)
    return Sheet(CORTEX, person(CORTEX, "ann", condition=condition, settings=settings))


@pytest.mark.parametrize(("ruling", "is_dead", "trauma"), [("end", True, 14), ("spare", False, 12)])
def test_more_stress_goes_to_trauma_and_an_end_needs_the_referee(ruling, is_dead, trauma):
    scene = duel(first="orc", stress={"physical": 14}, trauma={"physical": 12})
    roll(scene, "orc", "attack", [4, 4, 2])
    scene.do("ann", "stand")
    assert not CORTEX.is_dead(scene.lasting("ann"))
    with refused("Confirm their end"):
        scene.close()
    assert scene.offer("ann", ruling).move.needs_referee
    scene.do("ann", ruling)
    scene.close()
    ann = scene.lasting("ann")
    assert (CORTEX.is_dead(ann), ann.trauma) == (is_dead, {"physical": trauma})


@pytest.mark.parametrize(("effect", "doom", "left"), [(8, 4, 6), (6, 4, 8), (8, 8, 10)])
def test_recovering_trauma_in_a_scene_and_on_a_sheet(effect, doom, left):
    scene = duel(rolling(8, 8, effect), trauma={"mental": 8})
    roll(scene, "ann", "recover", [4, 4, 2])
    roll(scene, TABLE, "roll_doom", [2, 2, doom])
    ann = sheet(trauma={"mental": 8})
    pool = {"d8": 3} if effect == 8 else {"d6": 1, "d8": 2}
    ann.do("ann", "recover", [2, 4, 4, 2, 2, doom], pool=pool)
    assert scene.lasting("ann").trauma == ann.condition.trauma == {"mental": left}


def test_a_rest_and_a_new_act_in_a_scene_and_on_a_sheet():
    harm = {"stress": {"physical": 14, "mental": 8, "emotional": 4}, "trauma": {"physical": 6}}
    scene, ann = duel(first="", **harm), sheet(**harm)
    for kind in ("rest", "new_act"):
        scene.do(TABLE, kind)
        ann.do("ann", kind)
    for condition in (scene.lasting("ann"), ann.condition):
        assert (condition.stress, condition.trauma) == ({"mental": 6}, {"physical": 4})


def test_time_heals_the_same_in_steps_as_at_once():
    slow, fast = (sheet(stress={"mental": 12}, trauma={"mental": 10}) for _ in range(2))
    slow.wait_until(moment(2.5))
    assert slow.condition.stress == {"mental": 8}
    for days in (3.2, 29, 45, 61):
        slow.wait_until(moment(days))
    fast.wait_until(moment(61))
    assert slow.condition == fast.condition
    assert (fast.condition.stress, fast.condition.trauma) == ({}, {"mental": 6})


def test_time_can_be_told_to_heal_nothing():
    ann = sheet({"rest_hours": 0, "act_days": 0}, stress={"mental": 4}, trauma={"mental": 4})
    ann.wait_until(moment(999))
    assert [harm.name for harm in CORTEX.harms(ann.state)] == ["Mental stress", "Mental trauma"]


def test_a_correction_takes_back_an_end():
    ann = sheet(trauma={"mental": 14})
    ann.do("ann", "end")
    assert ann.offered("ann") == ["correct"]
    ann.do("ann", "correct", mental_trauma="d8")
    assert not CORTEX.is_dead(ann.condition)


@pytest.mark.parametrize(
    ("traits", "reason"),
    [
        (power_set("Fire", {"Bolt": "d8"}, {}, {}), "needs a Limit"),
        (power_set("Fire", {}, {}, {"Blast": "area"}), "no power is in that set"),
        (power_set("Heritage", {"Bolt": "d10"}, {"Iron": "shutdown"}, {}), "stops at d8"),
        ({"specialties": [{"name": "Lore", "die": "d12"}]}, "stops at d10"),
    ],
)
def test_traits_are_checked_against_each_other(traits, reason):
    with refused(reason):
        person(CORTEX, "ann", {**traits, "tier": "hero"}, settings={"mythic": True})
