"""The opponent over whole battles: its teams, its muster, and that it wins."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from larp.arena.rules import boards, engine, legal, modes, teams
from larp.arena.rules.actions import BattleAction
from larp.arena.rules.balance import Bout, fight
from larp.arena.rules.opponent import build_team, choose_action
from larp.arena.rules.runes import RUNES
from larp.arena.rules.settings import Settings
from larp.arena.rules.state import Setup, Team
from larp.base.tabletop.dice import Dice
from tests.arena.rules.sparring import CINDER, FLIT, GIANT, MOSS, OPEN, THUMP, USUAL


def built(seed, rules="bogle", board=OPEN, budget=12, is_draft=False, settings=USUAL):
    terms = {"rules": rules, "board": board, "budget": budget, "is_draft": is_draft}
    team = build_team("Ash", Random(seed), settings=settings, **terms)
    teams.check_team(team, settings=settings, **terms)
    return team


@pytest.mark.parametrize("budget", [1, 2, 7, 12, 25, 99])
def test_a_team_spends_all_that_its_home_zone_allows(budget):
    for seed, board in enumerate(boards.boards(USUAL).values()):
        points = sum(card.points for card in built(seed, board=board, budget=budget).cards)
        assert points == min(budget, 3 * teams.home_size(board))


def test_teams_vary_and_mix_a_front_line_with_range():
    made = [built(seed, rules) for seed in range(10) for rules in modes.RULES]
    assert len({team.cards for team in made}) > 10
    assert all(len({card.kind for card in team.cards}) > 3 for team in made[::2])
    assert all({card.range > 1 for card in team.cards} == {True, False} for team in made)
    assert [len(team.runes) for team in made[:2]] == [3, 0]


def mustered(setup):
    battle, _ = engine.start(setup, Dice(generator=Random(1)))
    while battle.phase != "fight":
        action = choose_action(battle, Random(len(battle.fighters)))
        engine.apply(battle, battle.side, action, Dice(generator=Random(1)))
    return battle


def test_a_draft_spends_the_budget_and_takes_the_best_card():
    sides = Team("Ash"), Team("Birch")
    battle = mustered(Setup(sides, OPEN, is_draft=True))
    assert [battle.points(0), battle.points(1)] == [12, 12]
    battle = mustered(Setup(sides, OPEN, budget=1, is_draft=True, pool=(THUMP, GIANT, MOSS)))
    assert battle.fighters[0].card == GIANT


def test_the_toughest_is_chief_and_stands_behind():
    sides = (Team(name, (CINDER, GIANT, THUMP)) for name in ("Ash", "Birch"))
    battle = mustered(Setup(tuple(sides), OPEN, mode="chieftain"))
    places = [(each.is_chief, abs(each.cell[1])) for each in battle.fighters]
    assert places == [(False, 4), (True, 5), (False, 4)] * 2


def test_it_is_blind_to_the_other_hand_and_changes_nothing():
    setup = Setup((built(1, budget=5), built(2, budget=5)), OPEN, mode="chieftain")
    dice = Dice(generator=Random(1))
    battle, _ = engine.start(setup, dice)
    while battle.side is not None:
        before, blind = battle.copy(), battle.copy()
        blind.hands[1 - battle.side] = [] if battle.hands[1 - battle.side] else list(RUNES)
        blind.setup = replace(setup, teams=None)
        action = choose_action(battle, Random(7))
        assert (battle, action) == (before, choose_action(blind, Random(7)))
        assert action in legal.actions(battle)
        engine.apply(battle, battle.side, action, dice)


@pytest.mark.parametrize("board", boards.boards(USUAL).values(), ids=lambda board: board.key)
@pytest.mark.parametrize("enemy", [FLIT, CINDER], ids=lambda card: card.name)
def test_it_hunts_down_an_enemy_that_only_waits(board, enemy):
    dice = Dice(generator=Random(1))
    battle, _ = engine.start(Setup((Team("Ash", (MOSS,)), Team("Birch", (enemy,))), board), dice)
    while battle.side is not None:
        waits = battle.side == 1 and battle.phase == "fight"
        action = BattleAction("end") if waits else choose_action(battle, Random(1))
        engine.apply(battle, battle.side, action, dice, tell=False)
    assert (battle.outcome.winner, battle.outcome.reason) == (0, "knockout")


@pytest.mark.parametrize(("rules", "mode"), list(product(modes.RULES, modes.MODES)))
def test_it_beats_random_play(rules, mode):
    wins = 0
    for seed, board in enumerate(boards.boards(USUAL).values()):
        team = built(seed, rules, board, budget=6)
        setup = Setup((team, replace(team, name="Birch")), board, rules, mode)
        wins += fight(Bout(setup, str(seed), random_side=seed % 2)).outcome.winner == 1 - seed % 2
    assert wins >= 5


@pytest.mark.parametrize(("rules", "mode"), list(product(modes.RULES, modes.MODES)))
def test_it_finishes_a_battle_under_odd_house_numbers(rules, mode):
    odd = Settings(
        hill_radius=0, roll_ups=0, carrier_move=1, step_cost=9, round_limit=3, runes_brought=10
    )
    board = boards.open_board(2, 1)
    team = built(1, rules, board, is_draft=True, settings=odd)
    setup = Setup((team, team), board, rules, mode, is_draft=True, settings=odd)
    assert fight(Bout(setup, "1")).round <= 3
