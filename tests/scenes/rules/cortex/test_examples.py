"""The worked examples of the rules, by number."""

from fractions import Fraction

import pytest

from larp.base.tabletop.moves import TABLE
from tests.scenes.rules.cortex.playing import (
    CORTEX,
    complications,
    duel,
    locked,
    points,
    refused,
    roll,
    rolling,
    turn_of,
)
from tests.scenes.rules.driving import Scene


@pytest.mark.parametrize(
    ("pick", "result", "left"), [({}, (12, [6]), 1), ({"total": ["0", "1", "3"]}, (16, [4]), 0)]
)
def test_1_a_total_an_effect_and_an_opportunity(pick, result, left):
    scene = duel(rolling(10, 8, 8, 6))
    scene.do("ann", "attack", [7, 5, 1, 4])
    scene.do("ann", "pick", **pick)
    assert (locked(scene), scene.state.ones, points(scene)) == (result, {"ann": 1}, left)


def test_2_the_smaller_die_goes_first_among_equal_faces():
    scene = duel(rolling(10, 8, 6))
    roll(scene, "ann", "attack", [5, 6, 5])
    assert locked(scene) == (11, [10])


@pytest.mark.parametrize(
    ("ties", "face", "stress"),
    [("action", 6, {"physical": 8}), ("action", 7, {}), ("reaction", 6, {})],
)
def test_3_only_a_greater_reaction_stops_a_locked_action(ties, face, stress):
    scene = duel(settings={"ties": ties})
    roll(scene, "ann", "attack", [6, 6, 2])
    roll(scene, "orc", "react", [6, face, 2])
    assert scene.lasting("orc").stress == stress
    with refused("locked"):
        scene.do("ann", "pick", total=["0", "1", "2"])


def test_4_two_up_and_one_back():
    scene = duel(rolling(10, 10, 8), rolling(10, 6, 6))
    roll(scene, "ann", "attack", [9, 8, 2])
    roll(scene, "orc", "react", [2, 4, 3])
    assert scene.lasting("orc").stress == {"physical": 10}
    assert "17 against 7; effect d8, 2 up for a margin of 10, 1 back" in scene.told


@pytest.mark.parametrize(("deal", "doom", "paid"), [("each", [6] * 5, 3), ("all", [6, 6, 10], 1)])
def test_5_three_ones(deal, doom, paid):
    scene = duel()
    scene.do("ann", "attack", [1, 1, 1])
    assert "Ann fails" in scene.told
    scene.do(TABLE, "buy_ones", deal=f"ann.{deal}")
    assert (scene.state.doom, points(scene)) == (doom, 1 + paid)
    assert "buy_ones" not in scene.offered()


def test_6_scene_distinctions_are_rated_by_intensity():
    dark = {"Dim light": "d6", "Midnight": "d10", "Pitch black": "d12"}
    rows = [{"name": name, "die": die} for name, die in dark.items()]
    scene = Scene(CORTEX, opening={"distinctions": rows}).join("ann", rolling(8))
    scene.do(TABLE, "start")
    options = scene.fields("ann", "attempt")["distinction"].options
    assert [each.sides for each in options[:3]] == [6, 10, 12]
    roll(scene, "ann", "attempt", [2, 12], distinction="scene.2")
    assert locked(scene) == (14, [4])


@pytest.mark.parametrize(
    ("before", "effect", "after", "trauma"),
    [(8, 6, 10, {}), (8, 12, 12, {}), (12, 4, 14, {"physical": 6})],
)
def test_7_stress_is_replaced_or_steps_up(before, effect, after, trauma):
    scene = duel(rolling(8, 8, effect), hurt={"stress": {"physical": before}})
    roll(scene, "ann", "attack", [5, 5, 2])
    scene.do("orc", "stand")
    orc = scene.lasting("orc")
    assert (orc.stress, orc.trauma, orc.is_out) == ({"physical": after}, trauma, bool(trauma))


def test_8_a_complication_forbids_nothing_and_serves_the_opponent():
    scene = duel(rolling(10, 8), first="orc")
    scene.do("orc", "grant", name="Webbed")
    roll(scene, "orc", "attack", [2, 2, 2], harm="grapple")
    roll(scene, "ann", "react", [4, 3, 7])
    assert "Ann totals 11, with effect d8" in scene.told


def test_9_out_by_a_complication_and_back():
    scene = duel(first="").join("tess")
    for _ in range(2):
        scene.do("tess", "grant", name="Webbed", die="d12")
    with refused("is out"):
        scene.do("tess", "attack")
    with refused("has to allow"):
        scene.do("tess", "story_act", intent="Help!")
    scene.do("tess", "allow_story")
    scene.do("tess", "story_act", intent="Help!")
    turn_of(scene, "ann")
    roll(scene, "ann", "recover", [7, 6, 2])
    roll(scene, TABLE, "roll_doom", [2, 3, 7])
    assert complications(scene, "tess") == {"Webbed": 12}
    assert "Tess is back" in scene.told


def test_10_grandstanding():
    scene = duel(orc=rolling(10, 8, 6), first="orc")
    scene.do("orc", "grandstand")
    assert (scene.state.doom, scene.state.turn) == ([6, 6, 10], "ann")


def test_11_exposure():
    scene = duel(rolling(8, 8, limit="exposure"))
    scene.do("ann", "limit")
    assert (points(scene), scene.lasting("ann").stress) == (2, {"physical": 6})
    scene.do("ann", "pass")
    turn_of(scene, "ann")
    assert scene.lasting("ann").stress == {"physical": 8}
    turn_of(scene, "orc")
    roll(scene, "orc", "attack", [4, 4, 2])
    roll(scene, "ann", "react", [3, 3], exposed=True)
    assert "effect d8, 1 up for Exposure → d10" in scene.told


@pytest.mark.parametrize(("limit", "left"), [("shutdown", {}), ("backfire", {"Gift": 8})])
def test_11_shutdown_and_backfire(limit, left):
    scene = duel(rolling(8, 8, limit=limit))
    scene.do("ann", "limit")
    assert (points(scene), complications(scene, "ann")) == (2, left)
    assert "power_0" not in scene.fields("ann", "attack")


@pytest.mark.parametrize(("effect", "left"), [(8, {"mental": 8}), (10, {})])
def test_12_recovery(effect, left):
    scene = duel(rolling(8, 8, effect), stress={"mental": 10})
    roll(scene, "ann", "recover", [5, 5, 2])
    roll(scene, TABLE, "roll_doom", [2, 3, 5])
    assert scene.lasting("ann").stress == left


@pytest.mark.parametrize(
    ("winner", "loser", "dice", "end"),
    [("orc", "ann", [8, 10, 12], "escapes"), ("ann", "orc", [8, 6, 4], "is caught")],
)
def test_13_a_track_chase(winner, loser, dice, end):
    scene = duel()
    scene.do(TABLE, "start_chase")
    for die in dice:
        assert scene.state.chase.die == die
        turn_of(scene, winner)
        roll(scene, winner, "chase", [8, 8, 2])
        roll(scene, loser, "react", [2, 2, 2])
    assert scene.state.chase is None
    assert f"the quarry {end}" in scene.told


@pytest.mark.parametrize("die", [6, 4])
def test_14_area(die):
    scene = duel(rolling(8, 8, 8, sfx=["area"]), settings={"area_die": f"d{die}"})
    scene.join("imp", is_npc=True).join("rat", is_npc=True)
    roll(scene, "ann", "attack", [8, 7, 2, 3, 3], area=["imp", "rat"])
    assert (locked(scene), points(scene)) == ((15, [8, die, die]), 1)
    assert scene.table.waiting_for == ["orc", "imp", "rat"]
    scene.do("rat", "stand")
    roll(scene, "orc", "react", [8, 8, 2])
    scene.do("imp", "stand")
    hurt = [scene.lasting(who).stress.get("physical") for who in ("orc", "imp", "rat")]
    assert hurt == [None, die, die]


@pytest.mark.parametrize(
    ("traits", "faces", "result"),
    [
        (rolling(4, 12, 12, 12, 10, tier="god"), [11, 9, 4, 1, 6], (26, [12])),
        (rolling(4, 8, 8, 8, 8, tier="hero"), [8, 7, 7, 3, 2], (15, [8])),
    ],
)
def test_15_mythic_totals(traits, faces, result):
    scene = duel(traits, settings={"mythic": True})
    roll(scene, "ann", "attack", faces)
    assert locked(scene) == result


def test_the_odds_before_a_roll():
    assert list(duel().chances("ann", "attempt").values()) == [
        Fraction(5359, 6144),
        Fraction(8945, 18432),
        Fraction(169, 512),
    ]
    prime = duel(settings={"ties": "reaction"}).chances("ann", "attempt")
    assert prime["Succeeds against the doom pool"] == Fraction(1883, 2304)
    god, hero = rolling(4, 12, 12, 12, 10, tier="god"), rolling(4, 8, 8, 8, 8, tier="hero")
    mythic = duel(god, hero, settings={"mythic": True}).chances("ann", "attack")
    assert mythic["Succeeds against Orc's usual pool"] == Fraction(36985309, 37748736)
