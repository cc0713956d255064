import math
import random

import pytest

from dueling import rules
from dueling.experiments import BoutOutcome, Edge, Gap, Worth, cost_of, run
from larp.base.selfplay.statistics import even_point, mean_score
from scripts.starters import STARTERS

ARCANE, GRIMOIRE = rules.TRADITIONS["arcane"], tuple(STARTERS.values())


def by_lot(lead, rng):
    """The score of a side that is so many bones ahead."""
    return float(rng.random() < 1 / (1 + math.exp(-0.35 * lead)))


def test_a_report_depends_on_the_seed_and_not_on_the_workers():
    def bouts(seed):
        return Edge(GRIMOIRE, ARCANE, 20, seed).bouts()

    experiment = Edge(GRIMOIRE, ARCANE, 20, 1, most_plies=2)
    assert run(experiment, workers=1) == run(experiment, workers=2)
    assert bouts(1) == bouts(1) != bouts(2)


def test_it_stops_when_it_is_told_to():
    assert run(Edge(GRIMOIRE, ARCANE, 200, 1), workers=1, on_progress=lambda *_: False) is None


@pytest.mark.parametrize("true_worth", [2, 7])
def test_a_worth_that_is_planted_is_found_whatever_the_price(true_worth):
    experiment, rng, outcomes = (
        Worth(GRIMOIRE, ARCANE, 300, 1, STARTERS["STE"]),
        random.Random(1),
        [],
    )
    for bout in experiment.bouts():
        white, black = (
            sum(true_worth if each.code == "STE" else each.cost for each in army)
            for army in bout.armies
        )
        outcomes.append(BoutOutcome(by_lot(white - black, rng), False, 50))
    worth = experiment.report(outcomes)["worth"]
    assert worth["low"] < true_worth < worth["high"] < worth["low"] + 3


def test_games_in_which_bones_did_not_help_cannot_tell():
    assert even_point([(lead, 0.5) for lead in range(20)], random.Random(0)) is None


def test_wilsons_interval():
    assert mean_score([1] * 81 + [0] * 182) == {"value": 0.308, "low": 0.255, "high": 0.366}


def test_the_gap_is_reported_for_the_side_with_fewer_bones():
    experiment = Gap(GRIMOIRE, ARCANE, 40, 1)
    richer_wins = [
        BoutOutcome(float(cost_of(bout.armies[0]) > cost_of(bout.armies[1])), False, 50)
        for bout in experiment.bouts()
    ]
    points = experiment.report(richer_wins)["points"]
    assert [each["score"]["value"] for each in points if each["gap"] == 10] == [0, 0]
    better = experiment.bouts()[16]
    assert cost_of(better.armies[0]) < cost_of(better.armies[1])
    assert better.skills[0].depth > better.skills[1].depth
