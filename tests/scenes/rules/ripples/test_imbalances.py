"""Wording, healing, payoffs, and what a sheet shows."""

from dataclasses import asdict, replace

import pytest

from larp.base.tabletop.fields import clean
from larp.base.tabletop.moves import TABLE
from larp.scenes.rules.ripples.imbalances import Condition
from larp.scenes.rules.ripples.rules import Rules
from tests.scenes.rules.driving import Scene, moment, person
from tests.scenes.rules.ripples.fights import (
    RIPPLES,
    TRUSTING,
    faces,
    fight,
    gathering,
    held,
    hurt,
    refused,
    sheet,
    wound,
)


def clinic(aggravation=24, settings=None, **people):
    return gathering(settings, bob={"condition": hurt(physical=aggravation)}, **people)


def test_the_attacker_proposes_and_play_waits_for_the_referee():
    scene = fight()
    wound(scene, [7, 7, 1], description="A cut to the knee")
    with refused("nothing_to_word", "Only the attacker"):
        scene.do("bob", "propose")
    with refused("wording_pending"):
        scene.do("bob", "attack")
    with refused("invalid", "Faculty"):
        scene.do("ann", "propose", faculty="hope")
    scene.do("ann", "propose", faculty="legs", payoff="Runs to a friend's aid")
    scene.do(TABLE, "approve", name="A bad limp")
    (harm,) = RIPPLES.harms(person(RIPPLES, "bob", condition=scene.lasting("bob")))
    assert (harm.name, harm.payoff) == ("A bad limp", "Runs to a friend's aid")
    assert harm.severity == "Minor physical (17)"
    assert "Defy it at -5. It limits legs. Cause: A cut to the knee." in harm.effect
    assert scene.table.waiting_for == ["bob"]


def test_the_referee_words_an_npcs_attack_in_one_step():
    scene = fight(ann={"is_npc": True})
    wound(scene, [7, 7, 1])
    scene.do(TABLE, "word", faculty="breath")
    assert scene.lasting("bob").imbalances[0].name == "Winded"


@pytest.mark.parametrize("is_approved", [False, True])
def test_the_player_asks_for_other_wording_and_gives_no_reason(is_approved):
    scene = fight()
    wound(scene, [7, 7, 1])
    scene.do("ann", "propose")
    if is_approved:
        scene.do(TABLE, "approve")
    assert list(scene.fields("bob", "other_wording")) == ["imbalance"]
    scene.do("bob", "other_wording")
    scene.do("ann", "propose")
    scene.do(TABLE, "approve")
    (imbalance,) = scene.lasting("bob").imbalances
    assert (imbalance.name, imbalance.aggravation) == ("A limp", 17)


@pytest.mark.parametrize(("old", "is_revised"), [(24, False), (25, True)])
def test_wording_is_revised_when_the_rank_changes(old, is_revised):
    scene = fight(opening=TRUSTING, bob={"condition": hurt(physical=old)})
    wound(scene, [7, 7, 1])
    assert ("propose" in scene.offered("ann")) == is_revised


def test_several_are_worded_each_with_its_own_fields():
    scene = gathering()
    scene.do("ann", "give_imbalance", kind="social")
    scene.do("bob", "give_imbalance", kind="spiritual")
    scene.do(TABLE, "word", imbalance="bob:1", faculty_bob_1="faith")
    assert scene.lasting("bob").imbalances[0].name == "Nagging doubt"
    scene.close()
    ann = sheet(scene.lasting("ann"))
    assert "yet to word" in RIPPLES.harms(ann.state)[0].effect
    ann.do("bob", "reword", faculty="trust")
    assert RIPPLES.harms(ann.state)[0].name == "Wary"


def test_ready_wording_follows_the_rank_and_ones_own_is_marked_for_revision():
    ready, own = sheet(hurt(physical=20)), sheet(hurt(physical=20))
    own.do("bob", "reword", name="Arm in a sling")
    for each in (ready, own):
        each.wait_until(moment(days=7))
    states = [(i.name, i.needs_wording) for s in (ready, own) for i in s.condition.imbalances]
    assert states == [("Wrenched shoulder", False), ("Arm in a sling", True)]


def test_nobody_treats_their_own():
    with refused("no_patient", "their own"):
        clinic().do("bob", "treat")
    with refused("variant_off"):
        clinic().do("bob", "recover")
    with refused("invalid", "Patient"):
        clinic(ann={"condition": hurt(social=12)}).do("bob", "treat", imbalance="bob:1")


@pytest.mark.parametrize(
    ("value", "after"), [(55, 15), (54, 25), (45, 25), (44, 40), (36, 40), (35, 45)]
)
def test_the_edges_of_the_medicine_table(value, after):
    scene = clinic(35)
    scene.do("ann", "treat", faces(value - 5), facilities=True)
    assert held(scene) == [("physical", after)]
    assert (scene.state["bob"].standing == "vanquished") == (after >= 40)


def test_medicine_never_takes_it_past_49():
    scene = clinic(45)
    scene.do("ann", "treat", faces(20))
    assert held(scene) == [("physical", 49)]


def test_one_try_per_game_day_whoever_tries_and_in_any_scene():
    scene = clinic()
    scene.do("ann", "treat", faces(34))
    scene = gathering(bob={"condition": scene.lasting("bob")}, cat={})
    with refused("already_treated"):
        scene.do("cat", "treat")
    scene.now = moment(days=7)
    scene.do(TABLE, "catch_up")
    assert held(scene) == [("physical", 12)]
    assert "treat" in scene.offered("cat")


def test_an_operation_is_recorded_and_pays_by_the_worst_rank():
    condition = hurt(physical=35)
    condition.imbalances[0].set_aggravation(12)
    scene = gathering(bob={"condition": condition})
    scene.now = replace(scene.now, title="The infirmary")
    scene.do("ann", "treat", faces(22), description="Sets the bone")
    assert scene.offer("bob", "reward").move.needs_referee
    assert "rules on Bob's experience" in scene.table.prompt
    scene.do("bob", "reward")
    facts = RIPPLES.describe(person(RIPPLES, "bob", condition=scene.lasting("bob")))
    assert facts[-1].text == (
        "Field medicine in The infirmary. Treated by Ann: Sets the bone. 3 experience."
    )
    with refused("nothing_earned"):
        scene.do("bob", "reward")


def test_medicine_in_a_conflict_takes_the_turn():
    scene = fight(bob={"condition": hurt(physical=24)})
    scene.do("ann", "treat", faces(34))
    assert scene.table.waiting_for == ["bob"]


@pytest.mark.parametrize(("value", "after"), [(24, 14), (23, 24)])
def test_self_recovery_is_unmodified_and_once_a_scene(value, after):
    scene = clinic(settings={"self_recovery": True})
    scene.do("bob", "recover", faces(value))
    assert held(scene) == [("physical", after)]
    scene.leave("bob")
    scene.join("returned", condition=scene.lasting("bob"))
    with refused("already_tried"):
        scene.do("returned", "recover")
    later = Scene(RIPPLES, {"self_recovery": True}, now=moment(scene="second"))
    assert "recover" in later.join("bob", condition=scene.lasting("bob")).offered("bob")


def test_rest_counts_full_weeks_the_same_in_steps_as_at_once():
    stepped, at_once = sheet(hurt(physical=24, social=13)), sheet(hurt(physical=24, social=13))
    for day in (-30, *range(0, 28, 3)):
        stepped.wait_until(moment(days=day))
    at_once.wait_until(moment(days=27))
    assert stepped.condition == at_once.condition
    assert [each.aggravation for each in at_once.condition.imbalances] == [18, 10]


def test_a_weeks_rest_at_10_earns_the_payoff_until_it_worsens():
    bob = sheet(hurt(physical=10))
    bob.wait_until(moment(days=6.9))
    assert "payoff" not in bob.offered("bob")
    bob.wait_until(moment(days=7))
    assert "payoff" in bob.offered("bob")
    bob.do("bob", "give_imbalance")
    assert "payoff" not in bob.offered("bob")


def test_one_beat_per_scene():
    scene = clinic()
    scene.do("bob", "beat", cost="Drops the relic")
    with refused("beat_given"):
        scene.do("bob", "beat")
    bob = sheet(scene.lasting("bob"))
    bob.do("bob", "beat", scene="The ford")
    with refused("invalid", "no more beats"):
        bob.do("bob", "beat", scene="the FORD")
    assert len(bob.condition.imbalances[0].beats) == 2


def test_experience_may_be_withheld():
    scene = clinic(12)
    scene.do("bob", "correct", beats_1=2)
    scene.do("bob", "payoff", story="He climbs the tower")
    scene.do("bob", "reward", verdict="withhold")
    assert scene.lasting("bob").experience == 0
    assert "reward" not in scene.offered("bob")


def test_only_experience_that_was_earned_is_spent():
    bob = sheet(Condition(experience=3))
    with refused("invalid", "1 to 3"):
        bob.do("bob", "spend", amount=4, purpose="Surgery +5")
    bob.do("bob", "spend", amount=3, purpose="Surgery +5")
    with refused("no_experience"):
        bob.do("bob", "spend")


def test_a_correction_earns_nothing():
    bob = sheet(hurt(physical=42, social=12))
    with refused("unchanged"):
        bob.do("bob", "correct")
    bob.do("bob", "correct", aggravation_1=24, aggravation_2=0)
    assert [each.worst_rank for each in bob.condition.imbalances] == [2]
    assert bob.condition.endings == []


def test_a_crippling_imbalance_from_the_referee_vanquishes():
    scene = fight()
    scene.do("bob", "give_imbalance", aggravation=40)
    assert scene.state["bob"].standing == "vanquished"


def test_what_a_player_may_do_alone_on_the_sheet():
    own = {move.kind for move in RIPPLES.care if not move.needs_referee}
    assert own == {"spend", "payoff", "hope", "other_wording"}


def test_every_house_number_is_a_setting():
    assert clean(RIPPLES.settings, {}) == asdict(Rules())


def test_traits_keep_to_the_house_range_even_if_they_match_a_stock_npcs():
    settings = clean(RIPPLES.settings, {"fewest_dice": 6, "most_dice": 8, "most_toughness": 0})
    with refused("invalid", "6 to 8"):
        RIPPLES.clean_traits({"dice": 9}, settings)
    with refused("invalid", "already a skill"):
        RIPPLES.clean_traits({"skills": [{"name": "surgery"}]}, settings)
    with refused("invalid", "6 to 8"):
        RIPPLES.clean_traits(RIPPLES.stock_npcs["Bystander"], settings)


def test_a_given_imbalance_worsens_under_the_name_that_it_had():
    scene = clinic(18)
    scene.do("bob", "give_imbalance")
    assert "“Wrenched shoulder” worsens" in scene.told
    assert held(scene) == [("physical", 23)]


@pytest.mark.parametrize(
    ("kind", "aggravation", "standing"),
    [("physical", 10, "vanquished"), ("social", 40, "vanquished"), ("social", 39, "standing")],
)
def test_the_crippled_fall_to_a_given_imbalance_as_to_a_blow(kind, aggravation, standing):
    scene = fight(bob={"condition": hurt(physical=40)})
    scene.do("bob", "give_imbalance", kind=kind, aggravation=aggravation)
    assert scene.state["bob"].standing == standing
