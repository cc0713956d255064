"""A tradition with a cap of 0 asks nobody about summons."""

import pytest

from dueling import rules
from dueling.challenges.agreement import starting_pools
from dueling.duels.seats import Seat
from dueling.duels.terms import Terms
from dueling.lab import services as lab
from dueling.lab.models import Run
from dueling.practice.choices import Choices
from dueling.practice.services import start_practice
from dueling.records.exports import export_record
from dueling.traditions.services import create_tradition
from dueling.verification import duel_differences
from tests.helpers import refused

PAWNS_ALONE = rules.TRADITIONS["arcane"].to_json() | {"name": "Pawns alone", "cap": 0}


@pytest.fixture
def key(cast):
    return str(create_tradition(cast.staff, PAWNS_ALONE, "").uuid)


def test_it_needs_no_ranks_for_summons(cast):
    create_tradition(cast.staff, PAWNS_ALONE | {"summon_ranks": []}, "")
    with refused("invalid", "at least one rank"):
        create_tradition(cast.staff, PAWNS_ALONE | {"name": "B", "summon_ranks": [], "cap": 1}, "")


def test_its_duels_and_practice_open_with_a_move(cast, key):
    assert start_practice(cast.player, Choices(tradition=key)).status == "playing"
    duel = cast.duel("a1a2", tradition=key)
    assert export_record(cast.staff, duel)["actions"] == ["a1a2"]
    assert list(duel_differences(cast.campaign)) == []


def test_no_gap_between_pools_is_unfair_in_it(cast):
    seats = Seat(cast.ysolde, "bones", 30), Seat(cast.ysolde, "bones", 5)
    arcane = rules.TRADITIONS["arcane"]
    assert starting_pools(*seats, Terms(), arcane).is_unfair
    assert not starting_pools(*seats, Terms(max_summons=0), arcane).is_unfair
    assert not starting_pools(*seats, Terms(), rules.Tradition.from_json(PAWNS_ALONE)).is_unfair


@pytest.mark.parametrize(("question", "choices"), [("worth", {"formula": "STE"}), ("gap", {})])
def test_the_lab_refuses_a_question_about_summons(cast, key, question, choices):
    with refused("invalid", "has no summons"):
        lab.start_run(cast.staff, question, key, **choices)

    earlier = lab.start_run(cast.staff, question, **choices)
    Run.objects.update(inputs=earlier.inputs | {"tradition": PAWNS_ALONE})
    with refused("invalid", "has no summons"):
        lab.repeat_run(cast.staff, earlier)


def test_the_lab_still_asks_whether_it_favours_white(cast, key):
    assert lab.start_run(cast.staff, "edge", key).state == "waiting"
