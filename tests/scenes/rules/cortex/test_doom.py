"""The doom pool, and Limits."""

import pytest

from larp.base.tabletop.moves import TABLE
from tests.scenes.rules.cortex.playing import (
    CORTEX,
    VAMPIRE,
    complications,
    duel,
    locked,
    points,
    refused,
    roll,
    rolling,
)


def test_doom_is_padded_when_rolled_and_rolling_spends_nothing():
    scene = duel(doom=[10])
    roll(scene, "ann", "attempt", [2, 2, 2])
    lines = roll(scene, TABLE, "roll_doom", [10, 6])
    assert ([die.sides for die in lines[0].dice], scene.state.doom) == ([10, 6], [10])
    scene.do(TABLE, "doom_counter")
    assert (scene.lasting("ann").stress, scene.state.doom) == ({"physical": 6}, [])


def test_ones_are_bought_one_at_a_time():
    scene = duel()
    scene.do("ann", "attack", [1, 1, 4])
    scene.do(TABLE, "buy_ones", deal="ann.step")
    scene.do(TABLE, "buy_ones")
    assert (scene.state.doom, points(scene)) == ([6, 6, 8], 3)


def test_an_npc_earns_and_spends_doom_on_a_pool():
    scene = duel(orc=VAMPIRE, first="orc", doom=[4, 12])
    values = {"distinction": "distinction.0", "hinders": True, "doom": ["1"], "sfx": ["0.0"]}
    roll(scene, "orc", "attack", [2, 2, 2, 2, 12], **values)
    assert (scene.state.doom, locked(scene)[0]) == ([6], 14)


def test_keeping_a_die_costs_one_at_least_as_large():
    scene = duel(orc=rolling(10, 10, 8, 10), first="orc", doom=[6, 8])
    scene.do("orc", "attack", [5, 5, 3, 4])
    with refused("d10 or larger"):
        scene.do("orc", "pick", total=["0", "1", "3"])
    scene.do("orc", "pick", total=["0", "1", "2"])
    assert (locked(scene), scene.state.doom) == ((13, [10]), [6])


@pytest.mark.parametrize(("kind", "values"), [("distinction", {"name": "Fire"}), ("reinforce", {})])
def test_a_twist_costs_a_d8(kind, values):
    scene = duel(doom=[6, 10])
    scene.do(TABLE, kind, **values)
    assert scene.state.doom == [6]
    with refused("d8 or larger"):
        scene.do(TABLE, kind, **values)


def test_the_story_changes_doom_and_2d12_ends_the_scene():
    scene = duel(doom=[6, 10, 12])
    with refused("d12 or larger"):
        scene.do(TABLE, "end_scene")
    scene.do(TABLE, "change_doom", change="10.12")
    scene.do(TABLE, "change_doom", change="6.0")
    scene.do(TABLE, "end_scene")
    assert (CORTEX.is_over(scene.state), scene.state.doom, scene.offered()) == (True, [], [])


def test_a_player_has_first_chance_at_their_limit():
    scene = duel()
    scene.do("ann", "press_limit")
    with refused("first chance"):
        scene.do(TABLE, "force_limit")
    scene.do("ann", "answer_limit")
    assert (points(scene), scene.state.doom) == (2, [6, 6])
    scene.do("ann", "press_limit")
    scene.do("ann", "answer_limit", answer="decline")
    scene.do(TABLE, "force_limit")
    assert (points(scene), scene.state.doom, len(scene.state.actor("ann").hindrances)) == (
        2,
        [6],
        2,
    )


def test_shutdown_can_take_one_power():
    scene = duel(VAMPIRE)
    scene.do("ann", "limit", limit="0.1.0")
    assert scene.fields("ann", "attack")["power_0"].default == "power.0.1"


@pytest.mark.parametrize(("limit", "doom"), [("shutdown", 2), ("backfire", 3), ("exposure", 2)])
def test_a_recovery_action_ends_a_limit(limit, doom):
    scene = duel(rolling(12, 8, limit=limit))
    scene.do("ann", "limit")
    faces = [6, 6] if limit == "exposure" else [12]
    roll(scene, "ann", "recover", faces, ailment="limit.1")
    roll(scene, TABLE, "roll_doom", [2] * doom)
    assert (scene.state.actor("ann").hindrances, complications(scene, "ann")) == ([], {})


def test_a_referees_one_ends_a_backfire():
    scene = duel(rolling(8, 8, limit="backfire"), first="orc")
    scene.do("orc", "attack", [1, 1, 1])
    scene.do("ann", "limit")
    scene.do("ann", "activate")
    assert (scene.state.actor("ann").hindrances, complications(scene, "ann")) == ([], {})


def test_conscious_activation_earns_nothing():
    scene = duel(rolling(8, 8, limit="conscious"))
    scene.do("ann", "limit")
    assert (points(scene), "power_0" in scene.fields("ann", "attack")) == (1, False)
    scene.do("ann", "wake")
    assert "power_0" in scene.fields("ann", "attack")
