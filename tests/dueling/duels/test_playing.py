from dataclasses import replace

import pytest

from dueling.duels import services
from dueling.duels.table import hand, history, table
from dueling.duels.terms import Terms
from dueling.verification import duel_differences
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.services import revise_formula
from larp.campaign.ledger.log import search_audit
from larp.campaign.people.members import add_member
from tests.helpers import refused

RUNNING = Terms(tradition="running")


def codes(cards):
    return {card["code"] for card in cards}


def test_refusals_come_in_the_rules_order(sit):
    duel = sit(Terms(banned_codes=("DRA",)))
    duel.send(services.set_recess, duel.referee, True)
    for action, code in (("e9", "malformed"), ("e8e7", "in_recess")):
        with refused(code):
            duel.send(services.play, duel.black, action)
    duel.agree("resume", duel.black)
    with refused("not_your_turn", "White's turn"):
        duel.send(services.play, duel.black, "e8e7")
    duel.play("done")
    for action, code in (("e8e7", "wrong_phase"), ("dragon@d7", "banned")):
        with refused(code):
            duel.play(action)
    duel.send(services.resign, duel.black)
    with refused("duel_over"):
        duel.send(services.play, duel.white, "done")


def test_a_bystander_can_do_nothing(cast, sit):
    duel, bystander = sit(RUNNING), Viewer.of(add_member(cast.staff, "Bo"))
    assert table(bystander, duel.row)["acts_for"] == []
    for service, argument in ((services.play, "e2e4"), (services.make_offer, "draw")):
        with refused("forbidden"):
            duel.send(service, bystander, argument)
    with refused("forbidden"):
        hand(bystander, duel.row, "white")


def test_staff_play_their_own_side_like_anyone(cast):
    duel = cast.duel(white=cast.character("Sunniva", cast.staff), tradition="running")
    services.play(cast.staff, duel, 0, "e2e4")
    with refused("not_your_turn"):
        services.play(cast.staff, duel, 1, "e7e5")
    with refused("not_your_side"):
        services.resign(cast.staff, duel, 1, "black")


def test_terms_are_frozen_into_the_duel(cast, sit):
    dragon = cast.campaign.formulas.get(code="DRA")
    duel = sit(replace(RUNNING, level_pools=True, max_summons=1, banned_types=(dragon.type,)))
    assert (duel["white"]["pool"], duel["black"]["pool"]) == (30, 30)
    cards = {card["code"]: card for card in hand(duel.black, duel.row, "black")}
    assert (cards["DRA"]["is_promotion"], cards["WIS"]["is_promotion"]) == (False, True)
    duel.play("WIS@a1", "e7e5")
    with refused("cap_reached"):
        duel.play("WIS@b1")


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        (Terms(banned_codes=("WIS", "IMP", "STE", "GOL", "SYL", "GAR")), "one common formula"),
        (Terms(max_summons=10), "0 to 9"),
        (Terms(increment_seconds=3), "needs a clock"),
        (Terms(stake_amount=1, stake_story="A song"), "not both"),
        (Terms(stake_story="A\nsong"), "one line"),
    ],
)
def test_bad_terms_are_refused(sit, terms, words):
    with refused("invalid", words):
        sit(terms)


def test_a_ban_names_no_formula_that_the_reader_has_not_met(sit):
    duel = sit(Terms(banned_codes=("DRA", "GAR")))
    assert "Banned: Gargoyle, 1 that you have not met" in table(duel.white, duel.row)["terms"]
    assert "Banned: Gargoyle, Dragon" in table(duel.black, duel.row)["terms"]


def test_a_ban_names_a_faced_formula_as_it_was_met(cast, sit):
    sit(RUNNING).play("e2e4", "DRA@a8")
    revise_formula(cast.staff, cast.campaign.formulas.get(code="DRA"), {"name": "Wyrm"})
    duel = sit(Terms(banned_codes=("DRA",)))
    assert "Banned: Dragon" in table(duel.white, duel.row)["terms"]


def test_the_order_of_revealed_cards_says_nothing_of_who_knows_them(sit):
    duel = sit(RUNNING)
    duel.play("WIS@a1", "DRA@a8")
    assert list(duel["formulas"]) == ["DRA", "WIS"]


def test_an_offer_makes_no_move_stale_but_an_answer_must_be_to_the_offer_seen(sit):
    duel = sit(RUNNING)
    services.make_offer(duel.black, duel.duel, 0, "recess")
    services.answer_offer(duel.black, duel.duel, 1, "withdraw")
    services.make_offer(duel.black, duel.duel, 2, "draw")
    with refused("stale"):
        services.answer_offer(duel.white, duel.duel, 1, "accept")
    services.play(duel.white, duel.duel, 0, "e2e4")
    with refused("stale"):
        services.play(duel.black, duel.duel, 3, "e7e5")


def test_a_draw_offer_outlasts_ones_own_move_and_is_declined_by_the_others(sit):
    duel = sit(RUNNING)
    duel.send(services.make_offer, duel.white, "draw")
    with refused("not_your_side"):
        duel.send(services.answer_offer, duel.white, "accept")
    with refused("offer_open"):
        duel.send(services.make_offer, duel.black, "recess")
    duel.play("e2e4")
    assert duel["offer"] == {"kind": "draw", "by": "white"}
    duel.play("e7e5")
    assert duel["offer"] is None
    duel.send(services.make_offer, duel.white, "draw")
    duel.send(services.make_offer, duel.black, "draw")
    assert (duel["status"], duel["winner"], duel["offer"]) == ("agreement", None, None)
    assert duel.row.ended_at is not None


@pytest.mark.parametrize(
    ("tradition", "actions", "left"),
    [
        ("running", ["e2e4", "e7e5", "GAR@a1"], 2),
        ("running", ["e2e4", "e7e5", "GAR@a1", "DRA@d8"], 2),
        ("arcane", ["GAR@a2", "DRA@d7", "done", "WIS@a7", "WIS@b7"], 2),
    ],
)
def test_a_take_back_returns_to_the_askers_last_turn(cast, sit, tradition, actions, left):
    duel = sit(Terms(tradition=tradition))
    duel.play(*actions)
    then = history(duel.row)[left]
    duel.agree("take_back", duel.white)
    assert (duel["to_act"], duel["position"]) == ("white", then["position"])
    assert duel["white"]["pool_left"] == then["pool_left"]["white"]
    assert len(history(duel.row)) == left + 1
    assert list(duel_differences(cast.campaign)) == []


def test_duelists_cannot_take_back_a_referees_correction(sit):
    duel = sit(RUNNING)
    duel.play("e2e4")
    duel.send(services.set_position, duel.referee, duel["position"])
    with refused("nothing_to_undo"):
        duel.send(services.make_offer, duel.white, "take_back")


def test_pestering_has_an_end(sit):
    duel = sit(RUNNING)
    for _ in range(12):
        duel.send(services.make_offer, duel.black, "draw")
        duel.send(services.answer_offer, duel.white, "decline")
    with refused("too_many_requests"):
        duel.send(services.make_offer, duel.black, "draw")
    duel.agree("recess", duel.white)
    assert duel.row.summary == "In recess"


def test_only_the_guest_or_a_referee_opens_a_hand_to_another_device(sit):
    duel = sit(RUNNING)
    with refused("not_your_side"):
        services.share_device(duel.white, duel.duel, "white")
    services.share_device(duel.black, duel.duel, "white")
    with refused("not_your_side", "on their turn"):
        hand(duel.white, duel.row, "black")
    duel.send(services.play, duel.white, "e2e4")
    assert "DRA" in codes(hand(duel.white, duel.row, "black"))
    with refused("not_your_side"):
        hand(duel.black, duel.row, "white")
    duel.send(services.play, duel.white, "e7e5")
    duel.play("d2d4")
    services.share_device(duel.black, duel.duel, None)
    with refused("not_your_turn"):
        duel.send(services.play, duel.white, "d7d5")
    services.share_device(duel.referee, duel.duel, "black")
    assert table(duel.black, duel.row)["acts_for"] == ["white", "black"]


def test_a_call_stands_until_it_is_answered_even_after_the_end(sit):
    duel = sit(RUNNING)
    services.call_referee(duel.white, duel.duel, reason="By the fire")
    duel.play("e2e4")
    duel.send(services.resign, duel.white)
    assert duel["call"] == {"by": "white", "reason": "By the fire"}
    assert duel.row.called_at is not None
    with refused("not_your_side"):
        services.drop_call(duel.black, duel.duel)
    services.drop_call(duel.referee, duel.duel)
    assert (duel["log"][-1]["text"], duel.row.called_at) == ("Remy answers the call.", None)


def test_rulings_are_audited_and_keep_the_time_of_the_first_ending(cast, sit):
    duel = sit(RUNNING)
    duel.send(services.resign, duel.white)
    ended_at = duel.row.ended_at
    duel.send(services.end_duel, duel.referee, "ruling", "white", "Black used a spell")
    assert duel.row.ended_at == ended_at
    assert search_audit(cast.staff, "spell").get().actor == cast.referee.member
    duel.send(services.take_back, duel.referee)
    duel.send(services.take_back, duel.referee)
    assert (duel.row.status, duel.row.ended_at) == ("playing", None)
