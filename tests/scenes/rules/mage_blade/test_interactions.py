"""Where one rule meets another."""

from fractions import Fraction

import pytest

from larp.base.tabletop.moves import TABLE
from tests.scenes.rules.driving import Sheet, moment, person
from tests.scenes.rules.mage_blade.fights import (
    BOB,
    SYSTEM,
    all_hold,
    fight,
    gathered,
    hit,
    left,
    refused,
    tags,
)

FOURTEEN = {"attribute": "dexterity", "skill": "Melee"}


def finish_pass(scene):
    while scene.state.round:
        all_hold(scene)


@pytest.mark.parametrize("begun", ["before", "within"])
def test_a_spell_gets_no_free_rolls_between_passes(begun):
    scene, spell = gathered(), FOURTEEN | {"goal": 15}
    if begun == "before":
        scene.do(TABLE, "set_task", form="extended", **spell)
    scene.do(TABLE, "initiative", [12, 6])
    scene.do("ann", "extended_task", **spell if begun == "within" else {})
    scene.do("bob", "hold")
    scene.do("ann", "roll", [6])
    finish_pass(scene)
    assert scene.table.stage == "After pass 1"
    with refused("The referee is to roll initiative"):
        scene.do("ann", "roll_task", [7])
    scene.do(TABLE, "stop")
    scene.do("ann", "roll_task", [7])
    assert "has done it" in scene.told


@pytest.mark.parametrize(
    ("reaction", "marks", "fires"),
    [("parry", [], False), ("dodge", [], True), ("parry", ["ready:Crossbow"], True)],
)
def test_a_parry_interrupts_a_hurried_shot(reaction, marks, fires):
    scene = fight(bob={"gear": ["crossbow"]})
    for _ in range(2):
        scene.do("ann", "hold")
        scene.do("bob", "prepare")
    if marks:
        scene.do("bob", "adjust", marks=marks)
    scene.do("ann", "strike")
    scene.do("bob", "react", reaction=reaction)
    scene.do("bob", "fire")
    scene.do("ann", "react", reaction="")
    scene.do("ann", "roll", [20, 1])
    assert ("roll" in scene.offered("bob")) == fires
    assert ("parrying interrupted it" in scene.told) != fires


def test_a_second_chance_is_rolled_before_the_other_blow_lands():
    scene = fight()
    scene.do("ann", "double_strike")
    scene.do("bob", "react", reaction="")
    scene.do("bob", "react", reaction="parry", concentrate="reactive")
    scene.do("bob", "hold")
    scene.do("ann", "roll", [10, 10, 20])
    scene.do("bob", "fall_back", [10])
    assert "Dodge: TN 10 " in scene.told
    assert [each.net for each in scene.state.hits] == [0]


def test_half_a_double_strike_is_not_rolled_once_its_target_has_left():
    scene = fight().join("cy")
    scene.do("ann", "double_strike", target="cy", second_target="bob")
    scene.leave("cy")
    odds = scene.chances("bob", "react", reaction="")
    assert odds["Ann hits Bob (TN 7, unopposed)"] == Fraction(7, 20)
    scene.do("bob", "react", reaction="")
    scene.do("bob", "hold")
    scene.do("ann", "roll", [20])
    assert "Cy" not in scene.told


def test_words_are_lost_on_someone_who_has_since_passed_out():
    scene = fight(arenas="both")
    scene.do("ann", "argue")
    scene.do("bob", "react")
    scene.do("bob", "adjust", marks=["unconscious"])
    assert "their target is out of it" in scene.told
    assert left(scene, "bob") == (3, 3)


def test_someone_who_chose_words_can_still_run_from_blows():
    scene = gathered()
    scene.do("ann", "name_arenas", arenas="social")
    scene.do(TABLE, "initiative", [12, 6])
    assert {"move", "withdraw"} <= set(scene.offered("ann"))
    assert "strike" not in scene.offered("ann")
    assert "withdraw" not in fight().offered("ann")


def test_disengaging_takes_vigor_or_a_battle_skill():
    scene = fight(ann={"skills": [{"name": "Tactics"}]}, arenas="both")
    skills = {
        kind: [each.value for each in scene.fields("ann", kind)["skill"].options]
        for kind in ("move", "withdraw")
    }
    assert skills == {
        "move": ["Brawling", "Melee", "Missiles", "Tactics", "Vigor"],
        "withdraw": ["Poise", "Rhetoric", "Tactics"],
    }


def step_out(scene):
    scene.leave("bob")
    scene.join("bob", BOB, condition=scene.lasting("bob"))


def test_stepping_out_does_not_undo_being_taken_out():
    scene = fight(stakes="standard")
    hit(scene, 0)
    scene.do("bob", "resist", [20])
    step_out(scene)
    assert tags(scene, "bob") == ["Taken out"]


def test_stepping_out_neither_shortens_nor_lengthens_a_knockout():
    scene = fight(ann={"brawling": 7})
    hit(scene, 0, weapon="Fists", extra=3)
    scene.do("bob", "spread", damage={"body": 4})
    scene.do("bob", "resist", [20])
    step_out(scene)
    assert tags(scene, "bob") == ["Unconscious", "Incapacitated", "Prone"]
    scene.leave("bob")
    all_hold(scene)
    scene.join("bob", BOB)
    assert tags(scene, "bob") == ["Joins the next pass"]


def test_a_task_that_is_not_rolled_shows_no_odds_of_a_perk():
    assert gathered().chances(TABLE, "set_task", modifier=6, **FOURTEEN) == {"Ann succeeds": 1}


def test_healing_cannot_be_moved_back_under_fresh_damage():
    sheet = Sheet(SYSTEM, person(SYSTEM, "ann"))
    sheet.do("ann", "add_damage", attribute="wits", level="subduing", points=5)
    sheet.do("ann", "add_damage", attribute="body", level="subduing", points=2)
    sheet.wait_until(moment(days=2.5 / 24))
    assert "place_healing" in sheet.offered("ann")
    sheet.do("ann", "add_damage", attribute="wits", points=2)
    assert "place_healing" not in sheet.offered("ann")
