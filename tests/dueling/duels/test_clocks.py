from datetime import UTC, datetime

import pytest
import time_machine

from dueling.duels import services
from dueling.duels.services.clocks import tick
from dueling.duels.terms import Terms
from dueling.verification import duel_differences
from tests.helpers import refused, stored_data


@pytest.fixture
def wall():
    with time_machine.travel(datetime(2031, 5, 2, 23, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def think(wall):
    def with_the_server_up(seconds):
        for _ in range(seconds // 5):
            wall.shift(5)
            tick()

    return with_the_server_up


@pytest.fixture
def duel(wall, sit):
    duel = sit(Terms(tradition="running", clock_seconds=60, increment_seconds=2))
    duel.play("e2e4")
    return duel


def clocks(duel):
    clock = duel["clock"]
    return clock["white"] / 1000, clock["black"] / 1000, clock["running"]


def test_no_clock_runs_and_nothing_is_written_before_the_first_action(sit, think):
    duel, before = sit(Terms(clock_seconds=60, increment_seconds=2)), stored_data()
    think(100)
    assert stored_data() == before
    duel.play("done")
    assert clocks(duel) == (60, 60, "black")
    think(10)
    duel.play("WIS@a7")
    assert clocks(duel) == (60, 52, "black")


def test_each_side_pays_for_its_own_turn_and_gains_the_increment(duel, think, wall):
    think(10)
    duel.send(services.make_offer, duel.white, "draw")
    wall.shift(0.25)
    duel.play("e7e5")
    think(5)
    assert clocks(duel) == (55, 51.75, "white")


@pytest.mark.parametrize("seconds", [6, 86_400, -3600])
def test_a_laptop_asleep_or_a_clock_that_jumps_charges_nothing(duel, think, wall, seconds):
    think(10)
    wall.shift(seconds)
    assert clocks(duel) == (60, 50, "black")
    tick()
    think(5)
    assert clocks(duel) == (60, 45, "black")


def test_even_a_quick_restart_charges_nothing(duel, wall):
    wall.shift(3)
    tick(after_outage=True)
    assert clocks(duel) == (60, 60, "black")


def test_a_recess_stops_the_clocks_while_another_duel_runs(duel, sit, think):
    sit(Terms(clock_seconds=600)).play("done")
    think(10)
    duel.agree("recess", duel.white)
    think(100)
    assert clocks(duel) == (60, 50, None)
    duel.agree("resume", duel.black)
    think(5)
    assert clocks(duel) == (60, 45, "black")


def test_a_take_back_rewinds_both_clocks_but_not_what_a_referee_gave(duel, think):
    think(10)
    duel.play("e7e5")
    think(20)
    duel.play("d2d4")
    duel.send(services.add_time, duel.referee, "white", 90, "A raid")
    think(5)
    duel.play("d7d5")
    duel.agree("take_back", duel.white)
    assert clocks(duel) == (150, 52, "white")
    for _ in range(2):
        duel.send(services.take_back, duel.referee)
    assert clocks(duel) == (150, 60, None)


def test_a_flag_falls_by_itself_and_once(cast, duel, think):
    think(70)
    assert (duel["status"], duel["winner"], clocks(duel)) == ("time", "white", (60, 0, None))
    assert [(line["kind"], line["actor"]) for line in duel["log"][2:]] == [("result", "The clock")]
    assert list(duel_differences(cast.campaign)) == []


def test_nothing_slips_in_between_the_fall_and_the_tick(duel, think, wall):
    duel.send(services.make_offer, duel.white, "draw")
    think(55)
    wall.shift(5)
    for service, argument in ((services.play, "e7e5"), (services.answer_offer, "accept")):
        with refused("duel_over", "Black's time ran out"):
            duel.send(service, duel.black, argument)


@pytest.mark.parametrize(("cast_by_white", "winner"), [({"GAR": 2, "STE": 2}, None), ({}, "white")])
def test_a_bare_wizard_wins_on_time_only_with_a_summon_left(duel, think, cast_by_white, winner):
    pieces = {"a1": "white wizard", "h8": "black wizard", "h7": "black pawn"}
    position = {"pieces": pieces, "to_act": "black", "cast": {"white": cast_by_white}}
    duel.send(services.set_position, duel.referee, position)
    think(60)
    assert (duel["status"], duel["winner"]) == ("time", winner)


def test_time_for_the_flagged_side_reopens_the_duel_in_recess(duel, think):
    think(60)
    with refused("duel_over"):
        duel.send(services.add_time, duel.referee, "white", 30)
    duel.send(services.add_time, duel.referee, "black", 30)
    assert (duel["status"], duel["in_recess"], clocks(duel)) == ("playing", True, (60, 30, None))
    with refused("invalid", "leaves no time"):
        duel.send(services.add_time, duel.referee, "black", -30)
    assert duel["log"][-1]["text"] == "Remy gives Black 30 seconds."


def test_a_result_that_is_taken_back_leaves_the_clocks_where_they_stopped(duel, think):
    think(20)
    duel.send(services.resign, duel.black)
    duel.send(services.take_back, duel.referee)
    assert clocks(duel) == (60, 40, None)


MID_GAME = {"pieces": {"e1": "white wizard", "e8": "black wizard", "a4": "white pawn"}}


@pytest.fixture
def on_wood(wall, sit):
    """A clocked duel of which the site saw no move, until a referee set up its position."""
    duel = sit(Terms(clock_seconds=60, is_ranked=True))
    duel.send(services.set_position, duel.referee, MID_GAME)
    return duel


def test_a_referee_who_judges_a_game_on_wood_starts_no_clock(on_wood, think):
    think(100)
    on_wood.send(services.play, on_wood.referee, "a4a5")
    for in_recess in (True, False):
        on_wood.send(services.set_recess, on_wood.referee, in_recess)
    think(100)
    assert (on_wood["status"], clocks(on_wood)) == ("playing", (60, 60, None))


def test_held_clocks_start_when_a_referee_says_so(on_wood, think):
    on_wood.send(services.start_clocks, on_wood.referee)
    think(10)
    assert clocks(on_wood) == (50, 60, "white")
    with refused("clocks_not_held"):
        on_wood.send(services.start_clocks, on_wood.referee)


def test_held_clocks_start_when_a_duelist_plays_on_the_site(on_wood, think):
    on_wood.play("a4a5")
    think(10)
    assert clocks(on_wood) == (60, 50, "black")


def test_taking_back_the_set_up_position_ends_the_hold(on_wood):
    on_wood.send(services.take_back, on_wood.referee)
    on_wood.send(services.play, on_wood.referee, "done")
    assert clocks(on_wood) == (60, 60, "black")
