"""Pools, plot points, effects and the order of play."""

from fractions import Fraction

import pytest

from larp.base.tabletop.moves import TABLE
from tests.scenes.rules.cortex.playing import (
    VAMPIRE,
    complications,
    duel,
    locked,
    points,
    refused,
    roll,
    rolling,
    turn_of,
)

MYTHIC = {"mythic": True}


def pool(scene):
    return [die.sides for die in scene.state.clash.action.dice]


@pytest.mark.parametrize(
    ("values", "dice", "left"),
    [
        ({}, [10, 8, 10, 10], 1),
        ({"push": True}, [10, 8, 10, 10, 6], 0),
        ({"stunt": "Leap"}, [10, 8, 10, 10, 8], 0),
        ({"second": ["power.0.1"]}, [10, 8, 10, 8, 10], 0),
        ({"distinction": "distinction.1", "hinders": True}, [10, 4, 10, 10], 2),
        ({"affiliation": "team", "specialty": ""}, [6, 8, 10], 1),
    ],
)
def test_building_a_pool(values, dice, left):
    scene = duel(VAMPIRE)
    roll(scene, "ann", "attack", [2] * len(dice), **values)
    assert (pool(scene), points(scene)) == (dice, left)


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"push": True, "stunt": "Leap"}, "costs 2 plot points, and Ann has 1"),
        ({"second": ["power.0.0"]}, "already in the pool"),
        ({"second": ["power.0.0", "power.0.1"]}, "not a third"),
        ({"second": ["power.0.0"], "power_0": ""}, "is free"),
        (dict.fromkeys(("affiliation", "distinction", "power_0", "specialty"), ""), "one die"),
        ({"harm": "complication"}, "Name the complication"),
    ],
)
def test_a_bad_pool_is_refused(values, reason):
    with refused(reason):
        duel(VAMPIRE).do("ann", "attack", **values)


def test_only_the_targets_stress_counts():
    scene = duel(hurt={"trauma": {"mental": 10}}).join("imp", is_npc=True)
    with refused("do not oppose"):
        scene.do("ann", "attack", target="imp", stress="trauma.orc.mental")
    scene.do("ann", "attack", [2] * 4)
    assert pool(scene) == [8, 8, 8, 10]


def test_own_stress_joins_the_pool_and_steps_up():
    scene = duel(stress={"emotional": 6})
    roll(scene, "ann", "attack", [2] * 4, own_stress="emotional")
    assert (pool(scene)[-1], scene.lasting("ann").stress, points(scene)) == (6, {"emotional": 8}, 0)


@pytest.mark.parametrize(
    ("kind", "dice", "stress"),
    [
        ("story", [8, 8], 4),
        ("die", [8, 8, 6], 8),
        ("boost", [8, 10], 4),
        ("double", [8, 8, 8], 8),
        ("effect", [8, 8], 6),
    ],
)
def test_special_effects(kind, dice, stress):
    scene = duel(rolling(8, 8, sfx=[kind]))
    roll(scene, "ann", "attack", [2] * len(dice), sfx=["0.0"])
    assert (pool(scene), points(scene)) == (dice, 0)
    scene.do("orc", "stand")
    assert scene.lasting("orc").stress == {"physical": stress}


def test_narration_can_be_required_of_players():
    scene = duel(rolling(8), settings={"narrate_each_die": True})
    with refused("Say how Solo"):
        scene.do("ann", "attack", [2])
    scene.do("ann", "attack", [2], affiliation_story="Nobody is watching")
    assert "Solo: Nobody is watching" in scene.told
    assert locked(scene) == (2, [4])


def test_picking_is_skipped_unless_there_is_a_choice():
    scene = duel(settings={"plot_points": 0})
    scene.do("ann", "attack", [5, 4, 3])
    assert scene.table.waiting_for == ["orc"]
    scene = duel(rolling(12, 6, 6), settings={"plot_points": 0})
    scene.do("ann", "attack", [5, 4, 3])
    with refused("still picking"):
        scene.do("orc", "react")
    with refused("already used"):
        scene.do("ann", "pick", effect="0")
    scene.do("ann", "pick", total=["1", "2"])
    assert locked(scene) == (7, [12])
    assert scene.chances("orc", "react")["Shows a 1"] == Fraction(169, 512)


def test_another_effect_die_is_placed_after_a_success():
    scene = duel(rolling(8, 8, 10, 6))
    scene.do("ann", "attack", [8, 7, 2, 2])
    scene.do("ann", "pick", spare=["3"])
    scene.do("orc", "stand")
    scene.do("ann", "place", harm="complication", name="Dazed")
    assert (complications(scene, "orc"), points(scene)) == ({"Dazed": 6}, 0)
    assert (scene.lasting("orc").stress, scene.state.turn) == ({"physical": 10}, "orc")


def test_a_winning_reaction_can_be_applied():
    scene = duel(first="orc")
    roll(scene, "orc", "attack", [2, 2, 2])
    roll(scene, "ann", "react", [5, 4, 2])
    scene.do("ann", "counter", harm="mental")
    assert (scene.lasting("orc").stress, points(scene)) == ({"mental": 10}, 0)
    assert "counter" not in scene.offered("ann")


@pytest.mark.parametrize(("overwhelm", "stress"), [(True, 14), (False, 12)])
def test_an_effect_past_d12(overwhelm, stress):
    scene = duel(rolling(8, 8, 12), settings={"overwhelm": overwhelm})
    roll(scene, "ann", "attack", [8, 8, 2])
    roll(scene, "orc", "react", [2, 2, 2])
    assert scene.lasting("orc").stress == {"physical": stress}


def test_a_d4_effect_steps_back_to_nothing():
    scene = duel(rolling(8, 8))
    roll(scene, "ann", "attack", [3, 3])
    roll(scene, "orc", "react", [2, 2, 2])
    assert scene.lasting("orc").stress == {}


def test_an_activated_one_enlarges_a_push():
    scene = duel(first="orc", plot_points=2)
    with refused("no 1"):
        scene.do("ann", "activate")
    scene.do("orc", "attack", [1, 1, 1])
    scene.do("ann", "activate")
    roll(scene, "ann", "attack", [2] * 4, push=True)
    assert (pool(scene)[-1], scene.state.actor("ann").openings, points(scene)) == (8, 0, 0)


@pytest.mark.parametrize("is_kept", [False, True])
def test_an_asset_lasts_one_roll_unless_it_is_kept(is_kept):
    scene = duel()
    roll(scene, "ann", "asset", [4, 4, 2])
    roll(scene, TABLE, "roll_doom", [2, 2])
    if is_kept:
        scene.do("ann", "keep_asset")
    turn_of(scene, "ann")
    roll(scene, "ann", "attack", [2] * 4)
    assert len(scene.state.actor("ann").assets) == is_kept


def test_npcs_support_each_other_with_no_roll():
    scene = duel(orc=rolling(6, 10), first="orc").join("imp", rolling(4), is_npc=True)
    scene.do("orc", "asset", receiver="imp")
    scene.do("orc", "next", actor="imp")
    roll(scene, "imp", "attack", [2, 2])
    assert pool(scene) == [4, 10]


def test_a_grapple():
    scene = duel()
    roll(scene, "ann", "attack", [4, 4, 2], harm="grapple")
    scene.do("orc", "stand")
    turn_of(scene, "ann")
    roll(scene, "ann", "keep_hold", [4, 4, 2, 2])
    scene.do("orc", "stand")
    assert complications(scene, "orc") == {"Grappled": 8}
    assert scene.lasting("orc").stress == {"physical": 8}
    scene.do("ann", "release")
    assert complications(scene, "orc") == {}


def test_whoever_acts_picks_who_goes_next():
    scene = duel().join("bo")
    with refused("Ann's turn"):
        scene.do("bo", "pass")
    scene.do("ann", "pass")
    with refused("Ann chooses"):
        scene.do("bo", "next")
    scene.do("ann", "next", actor="bo")
    scene.do(TABLE, "give_turn", actor="orc")
    scene.do("orc", "pass")
    scene.do("bo", "pass")
    assert (scene.table.stage, scene.table.waiting_for) == ("Round 2", ["bo"])


def test_an_action_is_settled_or_called_off_before_anyone_in_it_leaves():
    scene = duel()
    roll(scene, "ann", "attack", [4, 4, 2])
    with refused("call off"):
        scene.leave("orc")
    with refused("settled first"):
        scene.close()
    scene.do(TABLE, "call_off")
    scene.leave("orc")
    assert [card.who for card in scene.table.cards] == ["ann"]


@pytest.mark.parametrize(
    ("tier", "dice", "earned", "ones"),
    [("hero", [8, 4], 1, 0), ("demigod", [10, 4], 2, 0), ("god", [12], 2, 1)],
)
def test_a_fatebond_hinders(tier, dice, earned, ones):
    scene = duel(rolling(6, tier=tier, distinctions=[{"name": "Doomed"}]), settings=MYTHIC)
    roll(scene, "ann", "attack", [2] * len(dice), hinders=True)
    assert (pool(scene), points(scene), scene.state.ones.get("ann", 0)) == (dice, 1 + earned, ones)


@pytest.mark.parametrize(("tier", "most"), [("hero", 3), ("demigod", 4), ("mortal", 5)])
def test_tiers_cap_the_dice_in_a_total(tier, most):
    scene = duel(rolling(8, 8, 8, 8, 8, tier=tier), settings=MYTHIC, plot_points=9)
    scene.do("ann", "attack", [2] * 5)
    assert scene.fields("ann", "pick")["total"].most == most


@pytest.mark.parametrize(("held", "is_asked"), [(1, True), (0, False)])
def test_a_winning_reaction_may_save_its_largest_die_to_strike_back(held, is_asked):
    scene = duel(rolling(12, 6, 6), first="orc", settings={"plot_points": held})
    roll(scene, "orc", "attack", [3, 3, 2])
    scene.do("ann", "react", [6, 5, 4])
    assert ("pick" in scene.offered("ann")) == is_asked
    if is_asked:
        scene.do("ann", "pick", total=["1", "2"])
        scene.do("ann", "counter")
        assert scene.lasting("orc").stress == {"physical": 12}


def test_an_sfx_steps_up_an_effect_that_needs_no_roll():
    scene = duel(orc=rolling(6, 8, sfx=["effect"]), first="orc")
    scene.do("orc", "grandstand", sfx=["0.0"])
    assert scene.state.doom == [6, 10]


def test_a_patient_stays_until_the_recovery_is_settled():
    scene = duel(hurt={"trauma": {"mental": 8}}).join("bo")
    roll(scene, "ann", "recover", [2, 2, 2])
    with refused("call off"):
        scene.leave("orc")
    scene.leave("bo")
    roll(scene, TABLE, "roll_doom", [6, 6, 8])
    assert scene.lasting("orc").trauma == {"mental": 10}


def test_coming_back_keeps_an_activated_one_and_ends_a_backfire():
    scene = duel(rolling(8, 8, limit="backfire"), first="orc")
    scene.do("orc", "attack", [1, 1, 1])
    scene.do("ann", "activate")
    scene.do("ann", "limit")
    scene.leave("ann")
    scene.join("ann")
    assert (scene.state.actor("ann").openings, complications(scene, "ann")) == (1, {})


def test_leaving_and_coming_back_sheds_no_complication_and_gains_no_turn():
    scene = duel()
    scene.do("ann", "grant", name="Webbed")
    scene.do("ann", "pass")
    scene.leave("ann")
    scene.join("ann")
    assert complications(scene, "ann") == {"Webbed": 8}
    assert scene.state.actor("ann").has_acted
