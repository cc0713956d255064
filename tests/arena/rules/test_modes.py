"""Winning, and what it earns."""

from dataclasses import replace

import pytest

from larp.arena.rules import engine, legal, modes, plans
from larp.arena.rules.boards import boards
from larp.arena.rules.earnings import earnings
from larp.arena.rules.hexes import cells_within
from larp.base.tabletop.dice import Dice
from tests.arena.rules.sparring import (
    CONCEDE,
    ELF,
    END,
    FLIT,
    HIT,
    PIP,
    SOLDIER,
    USUAL,
    attack,
    do,
    dots,
    end_round,
    face_to_face,
    fight,
    move,
    pass_to,
    refused,
    rune,
)

FRAIL, GREAT = replace(PIP, hp=1), replace(PIP, level=3, points=3)


def result(battle):
    return battle.outcome and (battle.outcome.winner, battle.outcome.reason)


@pytest.mark.parametrize("mode", modes.MODES)
def test_a_side_with_no_fighters_loses(mode):
    battle = fight({(2, 0): PIP}, {(3, 0): FRAIL}, mode=mode)
    do(battle, attack(), *HIT)
    assert (result(battle), legal.actions(battle)) == ((0, "knockout"), [])
    assert refused(battle, CONCEDE).code == "over"


def test_the_hill_goes_by_points_and_five_wins():
    battle = fight({(0, 0): PIP, (0, 1): PIP, (0, 2): GREAT}, {(1, 0): GREAT}, mode="hill")
    assert len(modes.hill(battle)) == 7
    for score in range(1, 6):
        assert result(battle) is None
        end_round(battle)
        assert battle.scores == [0, score]
    assert (result(battle), battle.round) == ((1, "hill"), 5)


def test_a_shared_hill_scores_nothing():
    battle = face_to_face(mode="hill")
    end_round(battle)
    assert battle.scores == [0, 0]


@pytest.mark.parametrize(
    ("mode", "enemy", "winner"),
    [("hill", GREAT, 0), ("deathmatch", GREAT, 1), ("deathmatch", PIP, None)],
)
def test_the_last_round_is_judged_by_score_and_then_points(mode, enemy, winner):
    battle = fight({(0, 0): PIP}, {(4, 0): enemy}, mode=mode)
    battle.round = 19
    end_round(battle)
    assert result(battle) is None
    end_round(battle)
    assert (result(battle), battle.round) == ((winner, "rounds"), 20)


def test_the_relic_is_carried_home_two_cells_a_turn():
    battle = fight({(0, 1): PIP}, {(5, 0): PIP}, mode="relic", runes=["haste"])
    do(battle, rune("haste"))
    do(battle, move(0, 0))
    assert (battle.carrier, battle.relic) == (0, None)
    assert "has 1 left with the relic" in refused(battle, move(0, 2)).message
    for row in (1, 3):
        do(battle, move(0, row))
        assert (dots(battle), result(battle)) == (set(), None)
        end_round(battle)
        pass_to(battle, 0)
    do(battle, move(0, 4))
    assert result(battle) == (0, "relic")


@pytest.mark.parametrize("card", [FLIT, ELF], ids=["bogle", "classic"])
@pytest.mark.parametrize("row", [2, 3])
def test_the_relic_cannot_be_fetched_home_in_one_turn_on_the_smallest_board(card, row):
    battle = fight({(0, row): card}, {(0, -1): card}, mode="relic")
    battle.setup = replace(battle.setup, board=boards(USUAL)["pit"])
    do(battle, move(0, 0))
    assert (battle.carrier, plans.steps_left(battle)) == (0, 0)
    assert legal.actions(battle)[0] == attack()
    assert refused(battle, move(0, 2)).code == "too_far"


def test_a_carrier_may_leap_and_fight_but_goes_no_further_for_it():
    battle = fight({(0, 0): PIP}, {(0, 1): PIP}, mode="relic", runes=["leap", "haste", "fury"])
    battle.relic, battle.carrier = None, 0
    for key in ("leap", "haste", "fury"):
        do(battle, rune(key))
    assert dots(battle) == set(cells_within(2)) - {(0, 0), (0, 1)}
    do(battle, move(0, 2))
    assert (dots(battle), legal.options(battle).attacks_left) == (set(), 2)


def test_no_path_runs_over_the_relic():
    battle = fight({(0, 1): PIP}, {(5, 0): PIP}, mode="relic")
    assert [0, 0] not in do(battle, move(0, -1)).events[0]["path"]
    assert battle.carrier is None


def test_the_enemys_home_is_no_goal():
    battle = fight({(0, -3): PIP}, {(5, 0): PIP}, mode="relic")
    battle.relic, battle.carrier = None, 0
    do(battle, move(0, -4))
    assert result(battle) is None


def test_a_fallen_carrier_drops_the_relic_where_it_may_win_at_once():
    battle = fight({(0, 3): PIP}, {(0, 4): FRAIL, (5, 0): PIP}, mode="relic")
    battle.relic, battle.carrier = None, 1
    do(battle, attack(), *HIT)
    assert (battle.relic, battle.carrier) == ((0, 4), None)
    do(battle, move(0, 4))
    assert result(battle) == (0, "relic")


def test_only_the_chief_ends_a_chieftain_battle():
    battle = fight({(0, 0): PIP}, {(1, 0): FRAIL, (0, 1): FRAIL, (5, 0): PIP}, mode="chieftain")
    battle.fighters[2].is_chief = True
    do(battle, attack(1), *HIT)
    assert result(battle) is None
    do(battle, attack(2), *HIT)
    assert result(battle) == (0, "chief")


def earned(battle):
    return [(each.experience, each.coins) for each in earnings(battle)]


def test_experience_is_for_the_battle_each_knockout_and_the_win():
    battle = fight({(0, 0): replace(PIP, ref="pip"), (4, 0): PIP}, {(1, 0): FRAIL, (0, 1): FRAIL})
    do(battle, attack(2), *HIT)
    assert earned(battle) == []
    do(battle, attack(3), *HIT)
    assert earned(battle) == [(4, 0), (2, 0), (1, 0), (1, 0)]
    best, *_, fallen = earnings(battle)
    assert (best.ref, best.knockouts, best.won, best.was_knocked_out) == ("pip", 2, True, False)
    assert (fallen.won, fallen.was_knocked_out) == (False, True)


def test_classic_fighters_earn_coins():
    won = fight({(0, 0): SOLDIER, (0, 1): SOLDIER}, {(4, 0): SOLDIER}, round_limit=1)
    drawn = face_to_face(SOLDIER, SOLDIER, round_limit=1)
    end_round(won)
    end_round(drawn)
    assert (earned(won), earned(drawn)) == ([(2, 20), (2, 20), (1, 10)], [(1, 10), (1, 10)])


@pytest.mark.parametrize(("in_round", "earns"), [(2, []), (3, [(2, 20), (0, 0)])])
def test_conceding_early_earns_nobody_anything(in_round, earns):
    battle = face_to_face(SOLDIER, SOLDIER)
    battle.round = in_round
    engine.apply(battle, 1, CONCEDE, Dice())
    assert (battle.outcome.text, earned(battle)) == ("Ash wins: Birch conceded.", earns)


def test_after_a_knockout_a_conceded_battle_counts():
    battle = fight({(0, 0): PIP}, {(1, 0): FRAIL, (4, 0): PIP})
    do(battle, attack(), *HIT)
    do(battle, END)
    do(battle, CONCEDE)
    assert earned(battle) == [(3, 0), (0, 0), (0, 0)]
