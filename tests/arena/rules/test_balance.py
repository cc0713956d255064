from collections import Counter
from dataclasses import replace

import pytest

from larp.arena.rules import bogles, teams
from larp.arena.rules.balance import STUDIES, Figures, bouts_of, measure, rates
from larp.arena.rules.settings import Settings

USUAL = Figures(Settings())
QUICK = Figures(Settings(budget=2, board_radius=3))


def points(team):
    return sum(card.points for card in team.cards)


@pytest.mark.parametrize("study", STUDIES)
@pytest.mark.parametrize(
    "settings",
    [Settings(), Settings(budget=1), Settings(budget=60, classic_team=5)],
    ids=["usual", "least", "large"],
)
def test_bouts_are_legal_at_equal_points_and_played_from_both_sides(study, settings):
    bouts = bouts_of(study, Figures(settings), 1, 1)
    for bout, swapped in zip(bouts[::2], bouts[1::2], strict=True):
        teams.check_setup(bout.setup)
        assert points(bout.setup.teams[0]) == points(bout.setup.teams[1])
        assert (swapped.setup.teams[::-1], swapped.rows[::-1]) == (bout.setup.teams, bout.rows)
    assert len({bout.seed for bout in bouts}) == len(bouts)


def test_every_pairing_plays_as_often():
    pairings = Counter(bout.rows for bout in bouts_of("types", USUAL, 31, 1))
    assert (len(pairings), set(pairings.values())) == (30, {2})


def test_the_opponent_is_scored_and_never_the_random_side():
    for bout in bouts_of("opponent", USUAL, 1, 1):
        assert (len(bout.rows[bout.random_side]), len(bout.rows[1 - bout.random_side])) == (0, 1)


def test_a_win_counts_for_its_side_and_a_draw_a_half():
    bouts = bouts_of("levels", USUAL, 1, 1)
    found = rates(bouts, [0, 1, None, None, 1, 1])
    assert [(each.name, each.battles, each.score["value"]) for each in found] == [
        ("Level 1", 4, 0.75),
        ("Level 2", 4, 0.25),
        ("Level 3", 4, 0.5),
    ]


def test_rates_depend_on_the_seed_and_not_on_the_workers():
    bouts = bouts_of("types", QUICK, 1, 1)
    assert measure(bouts, workers=1) == measure(bouts, workers=2)
    assert bouts == bouts_of("types", QUICK, 1, 1) != bouts_of("types", QUICK, 1, 2)


def test_a_type_that_is_planted_too_strong_is_found():
    ogre = bogles.added_type("ogre", {"name": "Ogre", "hp_1": 99, "hp_2": 99, "move_1": 6})
    found = measure(bouts_of("types", replace(QUICK, added_types=(ogre,)), 1, 1), workers=1)
    assert [each.name for each in found if each.score["low"] > 0.6] == ["Ogre"]
