from fractions import Fraction

import pytest

from larp.base.tabletop.moves import TABLE
from tests.scenes.rules.driving import Scene
from tests.scenes.rules.mage_blade.fights import (
    ANN,
    SYSTEM,
    all_hold,
    attack,
    fight,
    gathered,
    hit,
    left,
    refused,
    tags,
)


@pytest.mark.parametrize(("face", "actions"), [(10, 3), (5, 2), (6, 3)])
def test_example_5_actions(face, actions):
    scene = Scene(SYSTEM).join("ann")
    assert scene.chances(TABLE, "initiative")["Ann gets 3 or more actions"] == Fraction(3, 4)
    scene.do(TABLE, "initiative", [face])
    assert left(scene, "ann") == (actions, actions)


@pytest.mark.parametrize(
    ("arenas", "initiative", "actions"), [("physical", 27, 3), ("both", 18, 2)]
)
def test_example_14_mixing(arenas, initiative, actions):
    fire = dict.fromkeys(("dexterity", "agility", "wits"), 7)
    scene = Scene(SYSTEM).join(
        "ann", fire | dict.fromkeys(("charisma", "intuition", "intellect"), 4)
    )
    scene.do("ann", "name_arenas", arenas=arenas)
    scene.do(TABLE, "initiative", [6])
    turn = scene.state["ann"].turn
    assert (turn.initiative, turn.actives) == (initiative, actions)


def test_an_arena_named_during_a_pass_counts_from_the_next():
    scene = fight()
    scene.do("ann", "name_arenas", arenas="both")
    with refused("did not name the social arena"):
        scene.do("ann", "argue")


@pytest.mark.parametrize(
    ("bob", "first"),
    [
        ({"wits": 6, "agility": 4}, ["bob"]),
        ({"agility": 6, "dexterity": 4}, ["bob"]),
        ({"agility": 4, "dexterity": 6}, ["ann"]),
        ({}, ["ann", "bob"]),
    ],
)
def test_ties(bob, first):
    scene = Scene(SYSTEM).join("ann").join("bob", bob)
    scene.do(TABLE, "initiative", [9, 9])
    assert scene.table.waiting_for == first


def test_dexterity_breaks_the_last_tie():
    scene = Scene(SYSTEM).join("ann").join("bob", {"dexterity": 6})
    scene.do(TABLE, "initiative", [9, 8])
    assert scene.table.waiting_for == ["bob"]


def test_simultaneous_blows_both_land_at_full_strength():
    scene = Scene(SYSTEM).join("ann", ANN).join("bob", ANN)
    scene.do(TABLE, "initiative", [9, 9])
    for who, foe in (("bob", "ann"), ("ann", "bob")):
        scene.do(who, "strike")
        scene.do(foe, "react", reaction="")
    scene.do("ann", "roll", [10, 10])
    scene.do("ann", "spread", damage={"strength": 6})
    scene.do("ann", "resist", [20])
    scene.do("bob", "spread")
    assert "Bob takes 6 Lethal" in scene.told


def test_whoever_is_felled_first_loses_their_action():
    scene = fight()
    scene.do("ann", "strike")
    scene.do("bob", "react", reaction="")
    scene.do("bob", "strike")
    scene.do("ann", "react")
    scene.do("ann", "roll", [14])
    scene.do("bob", "spread", damage={"body": 4})
    scene.do("bob", "resist", [1])
    assert "Bob's action is lost" in scene.told
    assert left(scene, "ann") == (2, 3)


def test_holding_keeps_the_active_but_never_lengthens_the_pass():
    scene = fight()
    for number in (1, 2, 3):
        assert (scene.table.stage, left(scene, "ann")) == (f"Pass 1, round {number}", (3, 3))
        all_hold(scene)
    assert (scene.table.stage, left(scene, "ann")) == ("After pass 1", (0, 0))


def test_the_pass_ends_when_the_quickest_run_out():
    scene = gathered()
    scene.do(TABLE, "initiative", [12, 1])
    attack(scene, [20], concentrate="active")
    attack(scene, [20])
    assert scene.table.stage == "After pass 1"


def test_initiative_can_stand_from_pass_to_pass():
    scene = fight(settings={"fresh_initiative": False})
    for _ in range(3):
        all_hold(scene)
    scene.do(TABLE, "initiative")
    assert scene.state["ann"].turn.initiative == 29


def test_a_refusal_says_what_play_waits_for():
    scene = fight()
    with refused("Ann is to declare"):
        scene.do("bob", "strike")
    with refused("until the pass is over"):
        scene.do(TABLE, "initiative", [1, 1])
    with refused("Add someone"):
        Scene(SYSTEM).do(TABLE, "initiative")


def test_a_newcomer_waits_for_the_next_pass():
    scene = fight().join("cy")
    assert tags(scene, "cy") == ["Joins the next pass"]
    scene.do("ann", "strike", target="cy")
    assert scene.table.waiting_for == ["bob"]


def test_leaving_cancels_attacks_on_them_and_play_goes_on():
    scene = fight()
    scene.do("ann", "strike")
    scene.leave("bob")
    assert (scene.table.stage, scene.table.waiting_for) == ("Pass 1, round 2", ["ann"])


def test_whoever_comes_back_keeps_their_score():
    scene = fight(stakes="score")
    hit(scene, 5)
    scene.leave("ann")
    scene.join("ann", {"wits": 9})
    assert (scene.state["ann"].score, scene.state["ann"].current("wits")) == (2, 9)


def test_a_hit_is_settled_before_anyone_leaves_or_the_scene_closes():
    scene = fight()
    hit(scene, 6)
    for end in (scene.close, lambda: scene.leave("bob"), lambda: scene.do(TABLE, "stop")):
        with refused("Ann is to spend net 6"):
            end()
    scene.do(TABLE, "carry_on")
    scene.do(TABLE, "carry_on")
    scene.close()
    assert scene.lasting("bob").wounds[0].total == 7


def test_disengaging_comes_after_attacks_and_lasts_until_someone_closes():
    scene = fight(ann={"vigor": 3})
    scene.do("ann", "move", disengage=True)
    scene.do("bob", "strike")
    scene.do("ann", "react", reaction="")
    scene.do("bob", "roll", [20])
    scene.do("ann", "roll", [12])
    assert "TN 12 (Agility 5 + Melee 7)" in scene.told
    scene.do("ann", "hold")
    with refused("nobody within Bob's reach"):
        scene.do("bob", "strike")
    scene.do("bob", "move", close="ann")
    assert tags(scene, "ann") == []


def test_the_referee_adjusts_and_equips():
    scene = fight(ann={"gear": ["crossbow"]})
    scene.do("ann", "adjust", marks=["ready:Crossbow"], reactives=1)
    assert (left(scene, "ann"), tags(scene, "ann")) == ((3, 1), ["Crossbow: ready"])
    with refused("changes nothing"):
        scene.do("ann", "adjust")
    scene.do("ann", "give_weapon", name="Poker")
    assert scene.fields("ann", "strike")["weapon"].clean(None) == "Poker"
    with refused("already one called"):
        scene.do("ann", "give_evidence", name="poker")
