"""Chases and timed actions. Ann pursues, and Orc is the quarry."""

import pytest

from larp.base.tabletop.moves import TABLE
from tests.scenes.rules.cortex.playing import duel, refused, roll, rolling, turn_of


def chase(mode, *traits, **more):
    scene = duel(*traits, **more)
    scene.do(TABLE, "start_chase", mode=mode)
    return scene


@pytest.mark.parametrize(("mode", "side"), [("complication", "quarry"), ("asset", "pursuers")])
def test_a_die_is_pushed_past_d12(mode, side):
    scene = chase(mode, rolling(8, 8, 12))
    roll(scene, "ann", "chase", [5, 5, 2])
    scene.do("orc", "stand")
    assert scene.state.chase.dice == {side: 12}
    turn_of(scene, "ann")
    roll(scene, "ann", "chase", [5, 5, 2, 2])
    scene.do("orc", "stand")
    assert "the quarry is caught" in scene.told


def test_a_contest():
    scene = duel().join("bo", rolling(8, 8))
    scene.do(TABLE, "start_chase", mode="contest")
    with refused("one of the quarry"):
        scene.do("ann", "chase")
    with refused("contest"):
        scene.do("ann", "attack")
    roll(scene, "orc", "chase", [5, 5, 2])
    assert "Orc totals 10. 5 + 5 = 10" in scene.told
    roll(scene, "ann", "chase", [5, 5, 2])
    assert scene.table.prompt == "Bo must beat 10."
    roll(scene, "bo", "chase", [6, 5])
    roll(scene, "orc", "chase", [5, 5, 2])
    assert "the quarry is caught" in scene.told
    assert scene.table.waiting_for == ["ann"]


@pytest.mark.parametrize(
    ("who", "rival", "effect", "after"),
    [("ann", "orc", 8, 4), ("ann", "orc", 6, 6), ("orc", "ann", 6, 10), ("orc", "ann", 12, 12)],
)
def test_a_live_die_shifts_by_effect(who, rival, effect, after):
    scene = chase("live", rolling(8, 8, effect), rolling(8, 8, effect), first=who)
    roll(scene, who, "chase", [5, 5, 2], **({"asset": ""} if who == "orc" else {}))
    scene.do(rival, "stand")
    assert scene.state.chase.die == after


def test_distance_shields_and_running_is_free():
    scene = chase("live", first="orc")
    scene.do("orc", "run")
    assert (scene.state.turn, scene.state.chase.die) == ("orc", 8)
    with refused("shifts the die"):
        scene.do("orc", "grandstand")
    roll(scene, "orc", "attack", [2, 2, 2, 2])
    assert roll(scene, "ann", "react", [2, 2, 2, 8])[0].dice[-1].label == "Distance"
    roll(scene, "ann", "attack", [2, 2, 2], harm="complication", name="Mud")
    assert len(roll(scene, "orc", "react", [3, 3, 3], distance=False)[0].dice) == 3


def test_nobody_is_on_both_sides_and_an_emptied_side_loses():
    with refused("both sides"):
        duel().do(TABLE, "start_chase", quarry=["ann"])
    scene = chase("track")
    scene.leave("ann")
    assert "the quarry escapes" in scene.told


def test_a_timed_action_runs_out_after_three_rounds():
    scene = duel()
    scene.do(TABLE, "timed", name="Fuse", consequence="Boom")
    for _ in range(3):
        assert scene.state.obstacles
        turn_of(scene, "ann")
        scene.do("ann", "pass")
        scene.do("orc", "pass")
    assert "Time runs out on Fuse: Boom" in scene.told


@pytest.mark.parametrize(("effect", "left"), [(8, []), (6, [6])])
def test_an_obstacle_follows_the_recovery_rule(effect, left):
    scene = duel(rolling(8, 8, effect))
    scene.do(TABLE, "timed", name="Fuse", consequence="Boom")
    roll(scene, "ann", "tackle", [4, 4, 2])
    roll(scene, TABLE, "roll_doom", [2, 2, 4])
    assert [each.sides for each in scene.state.obstacles] == left


def test_a_chase_is_broken_off_and_turns_go_on():
    scene = chase("contest")
    with refused("already on"):
        scene.do(TABLE, "start_chase")
    with refused("Live die chase"):
        scene.do("ann", "run")
    scene.do(TABLE, "end_chase", why="The bridge falls.")
    assert (scene.told, scene.table.prompt) == ("The bridge falls.", "Ann acts.")
    with refused("No chase is on"):
        scene.do(TABLE, "end_chase")


def test_a_side_recovers_from_its_complication():
    scene = chase("complication", first="orc")
    roll(scene, "orc", "chase", [5, 5, 2])
    scene.do("ann", "stand")
    roll(scene, "ann", "recover", [4, 4, 2], ailment="chase.pursuers")
    roll(scene, TABLE, "roll_doom", [2, 2, 4])
    assert scene.state.chase.dice == {"pursuers": 0}
