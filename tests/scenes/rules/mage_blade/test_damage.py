from fractions import Fraction

import pytest

from larp.base.tabletop.moves import TABLE
from larp.scenes.rules.mage_blade.condition import Condition
from tests.scenes.rules.driving import Scene
from tests.scenes.rules.mage_blade.fights import (
    ANN,
    BOB,
    SYSTEM,
    all_hold,
    attack,
    fight,
    gathered,
    hit,
    refused,
    tags,
)

GIANT = dict.fromkeys(("dexterity", "agility", "wits", "strength", "body", "endurance"), 10)
TALKER = {"charisma": 7, "rhetoric": 7, "presence": 8}


def wounds(scene, who="bob"):
    return {each.key: each.total for each in scene.lasting(who).wounds}


def buy(scene, location="", **options):
    scene.do("ann", "spend", options=options, location=location, rest=False)


def test_the_rest_of_the_net_buys_greater_damage():
    scene = fight()
    hit(scene, 10)
    scene.do("ann", "spend", options={"body_stun": 1})
    assert "Ann buys Body stun and Greater damage x2. 5 + 4 of net 10" in scene.told


def test_example_6_critical():
    scene = fight()
    attack(scene, [4, 9], "parry")
    assert "net 7" in scene.told
    with refused("that uses 9"):
        buy(scene, level=1, damage=2)
    buy(scene, level=1, damage=1)
    five = dict.fromkeys(("dexterity", "agility", "wits", "strength", "body"), 1)
    scene.do("bob", "spread", damage=five, permanent={"endurance": 1})
    assert wounds(scene) == {"physical_lethal": 5, "physical_permanent": 1}
    assert scene.state["bob"].current("agility") == 5


def test_nothing_is_spread_below_0():
    scene = fight()
    hit(scene, 7)
    buy(scene, level=1, damage=1)
    with refused("takes 0 to 4"):
        scene.do("bob", "spread", damage={"body": 5})
    with refused("Body has 4 left"):
        scene.do("bob", "spread", damage={"body": 4, "wits": 1}, permanent={"body": 1})


def test_steps_with_no_choice_are_skipped():
    scene = Scene(SYSTEM).join("ann", ANN).join("bob", BOB, is_npc=True)
    scene.do(TABLE, "initiative", [12, 6])
    hit(scene, 4)
    assert (wounds(scene), scene.table.stage) == ({"physical_lethal": 6}, "Pass 1, round 2")
    assert tags(scene, "bob") == []


def test_damage_is_at_least_0():
    scene = fight(bob={"body": 10})
    hit(scene, 0)
    assert "shrugs it off" in scene.told
    assert wounds(scene) == {}


@pytest.mark.parametrize(("face", "after"), [(7, []), (8, ["Prone"])])
def test_example_11_trip(face, after):
    scene = fight(bob={"wits": 7})
    hit(scene, 5, extra=-4)
    buy(scene, trip_leg=1)
    assert scene.chances("bob", "resist") == {
        "Manages to keep their footing (TN 7)": Fraction(7, 20)
    }
    scene.do("bob", "resist", [face])
    assert tags(scene, "bob") == after


def test_prone_costs_4_until_a_move():
    scene = fight()
    scene.do("bob", "adjust", marks=["physical_prone"])
    attack(scene, [20, 1], "parry")
    assert "Parry: TN 8" in scene.told
    scene.do("ann", "hold")
    scene.do("bob", "move")
    assert tags(scene, "bob") == []


def test_options_need_their_locations():
    scene = fight()
    hit(scene, 12)
    with refused("needs a hit to a leg"):
        buy(scene, "head", trip_leg=1)
    with refused("needs a hit to an arm or hand"):
        buy(scene, "body", disarm=1)
    with refused("cannot land on both"):
        buy(scene, trip_leg=1, disarm=1)
    with refused("only once"):
        buy(scene, trip_leg=1, trip=1)
    with refused("takes 0 to 1"):
        buy(scene, body_stun=2)


def test_disarming_lasts_until_a_move():
    scene = fight()
    hit(scene, 5, extra=-4)
    buy(scene, disarm=1)
    scene.do("bob", "resist", [6])
    scene.do("ann", "hold")
    assert [each.value for each in scene.fields("bob", "strike")["weapon"].options] == ["Fists"]
    scene.do("bob", "move")
    assert "regains their Sword" in scene.told


@pytest.mark.parametrize(
    ("option", "wits", "tns"),
    [("body_stun", 5, [7, 12]), ("body_stun", 10, [11, 12]), ("head_stun", 5, [7, 7])],
)
def test_stuns(option, wits, tns):
    scene = fight(bob={"wits": wits})
    hit(scene, 10, extra=-4)
    buy(scene, **{option: 1})
    for tn in tns:
        attack(scene, [20, 1], "parry")
        assert f"Parry: TN {tn} " in scene.told
    assert tags(scene, "bob") == []


def test_a_finishing_strike_is_spread_by_the_attacker():
    scene = fight()
    hit(scene, 15)
    buy(scene, finish=1)
    assert "spread" not in scene.offered("bob")
    scene.do("ann", "spread")
    assert "Bob falls" in scene.told


def critical(damage, location, settings=None):
    scene = gathered(bob=GIANT | {"composure": 10, "willpower": 10}, settings=settings)
    scene.do("bob", "harm", damage=damage, level="critical", location=location)
    scene.do("bob", "spread")
    return scene


@pytest.mark.parametrize(("damage", "points", "lost"), [(19, 3, []), (20, 4, ["Left arm severed"])])
def test_example_12_severing(damage, points, lost):
    scene = critical(damage, "physical:left_arm")
    assert (wounds(scene)["physical_permanent"], scene.lasting("bob").maimings) == (points, lost)


def test_death_waits_for_the_referee():
    scene = critical(20, "physical:head")
    assert not SYSTEM.is_dead(scene.lasting("bob"))
    with refused("Bob is dying"):
        scene.close()
    assert scene.offer("bob", "confirm_death").move.needs_referee
    scene.do("bob", "confirm_death")
    assert SYSTEM.is_dead(scene.lasting("bob"))
    with refused("is dead"):
        Scene(SYSTEM).join("bob", condition=scene.lasting("bob"))


def test_three_zeros_kill_unless_the_referee_spares():
    scene = gathered()
    scene.do("bob", "harm", damage=14)
    scene.do("bob", "spread", damage={"body": 4, "wits": 5, "strength": 5})
    scene.do("bob", "spare")
    assert tags(scene, "bob") == ["Unconscious", "Incapacitated", "Prone"]
    assert not scene.lasting("bob").is_dead


def test_damage_beyond_all_room_is_lost():
    scene = gathered()
    scene.do("bob", "harm", damage=99)
    assert (wounds(scene), tags(scene, "bob")[0]) == ({"physical_lethal": 30}, "Dying")


def test_the_incapacitated_only_parry_dodge_and_move():
    scene = fight()
    hit(scene, 0)
    scene.do("bob", "spread", damage={"body": 4})
    scene.do("bob", "resist", [9])
    assert "TN 9 (Wits 5 + Vigor 4)" in scene.told
    scene.do("ann", "strike")
    options = scene.fields("bob", "react")["reaction"].options
    assert [each.value for each in options] == ["parry", "dodge", ""]
    scene.do("bob", "react")
    with refused("only Parry, Dodge and Move remain"):
        scene.do("bob", "strike")
    assert "move" in scene.offered("bob")


def test_a_negligible_zero_costs_one_round():
    scene = fight(ann={"brawling": 7})
    hit(scene, 0, weapon="Fists", extra=3)
    scene.do("bob", "spread", damage={"body": 4})
    scene.do("bob", "resist", [20])
    assert "Unconscious" in tags(scene, "bob")
    all_hold(scene)
    assert (scene.table.stage, tags(scene, "bob")) == ("Pass 1, round 3", [])
    assert scene.lasting("bob") == Condition()


def test_a_taunt_in_a_fight_is_met_and_felt_socially():
    scene = gathered(TALKER, {"standing": 1})
    scene.do("ann", "name_arenas", arenas="both")
    scene.do(TABLE, "initiative", [12, 6])
    attack(scene, [10, 7], "parry", "argue", words="Your squire fights better")
    assert "Rebut: TN 7 (Intuition 5 + Rhetoric 2)" in scene.told
    scene.do("bob", "spread")
    assert "Presence 8 - Composure 5 - standing 1" in scene.told
    assert wounds(scene) == {"social_subduing": 4}


def test_one_social_zero_concedes_the_point():
    scene = fight(TALKER, arenas="both")
    hit(scene, 4, "argue")
    scene.do("bob", "spread", damage={"willpower": 5})
    assert tags(scene, "bob") == ["Conceded"]
    scene.do("ann", "hold")
    with refused("has conceded"):
        scene.do("bob", "argue")
    assert "strike" in scene.offered("bob")


def test_words_break_and_never_kill():
    scene = critical(20, "social:name")
    assert scene.lasting("bob").is_broken
    assert "confirm_death" not in scene.offered("bob")


def test_an_accusation_is_a_missile():
    letter = {"name": "Letter", "is_missile": True, "rounds": 1}
    scene = fight(TALKER | {"evidence": [letter]}, arenas="social")
    scene.do("ann", "accuse")
    options = scene.fields("bob", "react")["reaction"].options
    assert [each.label for each in options] == ["Deflect", "Deflect and press", "Do not react"]


def test_a_score_contest():
    scene = fight(stakes="score", settings={"score_goal": 4})
    hit(scene, 14)
    assert "scores 3" in scene.told
    hit(scene, 4)
    assert scene.table.prompt.startswith("Ann has won.")
    assert wounds(scene) == {}
    scene.do(TABLE, "stakes", stakes="damage")
    assert scene.state["ann"].score == 0


@pytest.mark.parametrize(("stakes", "kept"), [("standard", 0), ("persistent", 8)])
def test_rising_harm(stakes, kept):
    scene = fight(stakes=stakes, track="Pain")
    hit(scene, 0)
    scene.do("bob", "resist", [5])
    assert "TN 5 (Endurance 5 + Vigor 4 - Pain 4)" in scene.told
    hit(scene, 0)
    scene.do("bob", "resist", [2])
    assert tags(scene, "bob") == ["Taken out"]
    scene.close()
    assert (scene.lasting("bob").track("Pain"), scene.state["bob"].current("body")) == (kept, 4)
