from itertools import product

import pytest

from dueling.lab import findings
from dueling.lab.questions import BadQuestion, ask
from dueling.rules import TRADITIONS, Formula, Movement

CATALOGUE = {"NEW": Formula("NEW", Movement.parse("N"), 5, 2, "Newt")}


def told(kind, report, **choices):
    return findings.tell(ask(kind, CATALOGUE, TRADITIONS["arcane"], **choices), report, "runes")


def estimate(low, value, high):
    return {"low": low, "value": value, "high": high}


def test_worth_is_told_with_its_interval():
    finding = told("worth", {"worth": estimate(5.91, 7.14, 8.26)}, formula="new")
    assert finding.sentences == ["Newt costs 5 and is worth 7.1, between 5.9 and 8.3: too cheap."]


@pytest.mark.parametrize(
    ("worth", "verdict"),
    [
        (estimate(2, 3, 4.9), "Too dear"),
        (estimate(4.2, 5.1, 5.9), "Fairly priced"),
        (estimate(4.5, 9, 13), findings.CANNOT_TELL),
        (estimate(5.04, 7, 9), findings.CANNOT_TELL),
        (None, findings.CANNOT_TELL),
    ],
)
def test_a_price_is_judged_by_the_whole_interval(worth, verdict):
    assert told("worth", {"worth": worth}, movement="WN", cost=5).verdict == verdict


@pytest.mark.parametrize(
    ("score", "verdict"),
    [
        (estimate(0.52, 0.59, 0.66), "Favours White"),
        (estimate(0.34, 0.41, 0.48), "Favours Black"),
        (estimate(0.47, 0.51, 0.54), "Even"),
        (estimate(0.48, 0.7, 0.85), findings.CANNOT_TELL),
    ],
)
def test_an_edge_is_judged_by_the_whole_interval(score, verdict):
    report = {"white_score": score, "wins": 9, "draws": 6, "losses": 5, "quick_mates": 1}
    finding = told("edge", report)
    assert finding.verdict == verdict
    assert finding.sentences[-1] == "1 game ended in mate within ten moves."


def test_a_gap_is_told_only_where_it_is_clear():
    def report(*points):
        names = ("gap", "skill", "score", "games")
        return {"points": [dict(zip(names, (*each, 20), strict=True)) for each in points]}

    vague, behind, ahead = estimate(0.2, 0.4, 0.6), estimate(0, 0.1, 0.3), estimate(0.6, 0.8, 0.9)
    unclear = report((3, "equal", vague), (0, "better", ahead), (3, "better", vague))
    assert told("gap", unclear).verdict == findings.CANNOT_TELL
    equal = (3, "equal", vague), (6, "equal", behind)
    better = (3, "better", ahead), (6, "better", ahead), (10, "better", vague)
    finding = told("gap", report(*equal, *better))
    assert finding.verdict == "Skill makes up for a gap of 6"
    assert "with 6 fewer runes scores 10%, between 0% and 30%" in finding.sentences[0]


def test_a_typed_movement_takes_no_formulas_code():
    assert ask("worth", CATALOGUE, TRADITIONS["arcane"], movement="W").subject.code != "NEW"


def test_the_time_left_follows_the_pace_so_far():
    assert findings.time_left(50, 200, 40) == "about 2 minutes left"
    assert findings.time_left(150, 200, 60) == "about 20 seconds left"


def test_a_full_catalogue_can_be_in_play():
    codes = ["".join(each) for each in product("BCDEFG", repeat=3)][:200]
    full = {code: Formula(code, Movement.parse("N"), 5, 2) for code in codes}
    assert len(ask("edge", full, TRADITIONS["arcane"]).grimoire) == 200
    assert len(ask("worth", full, TRADITIONS["arcane"], formula="BBB").grimoire) == 200
    with pytest.raises(BadQuestion, match="from 1 to 199"):
        ask("worth", full, TRADITIONS["arcane"], movement="R")
