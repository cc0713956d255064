import random

import chess
import pytest

from dueling.appraisal.cost import suggested_cost
from dueling.appraisal.report import appraise
from dueling.appraisal.travel import reach_of
from dueling.appraisal.warnings import CODES
from dueling.rules import Movement, Piece
from larp.campaign.formulas.starters import starter_cards
from tests.dueling.rules import reference

SECOND_RANK = [f"{file}2" for file in "abcdefgh"]


def report(text):
    return appraise(Movement.parse(text)).to_json()


def warnings(text):
    return {each["code"]: each["message"] for each in report(text)["warnings"]}


def test_the_long_leapers_are_trapped():
    assert report("(4,0)")["reach"] == dict.fromkeys(chess.SQUARE_NAMES, 4)
    assert [report("(5,0)")["reach"][name] for name in SECOND_RANK] == [4, 4, 4, 2, 2, 4, 4, 4]
    assert warnings("(5,0)")["no_move"] == "It has no move from d4, e4, d5 or e5."


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("N", []),
        ("nN", []),
        ("zB", ["colour_bound"]),
        ("qC", ["colour_bound"]),
        ("yafsF", []),  # Its first step keeps its colour, but it cannot stop there.
        ("B", ["colour_bound"]),
        ("A", ["few_squares", "colour_bound"]),  # exactly 8
        ("H", ["small_range"]),  # 9 from a2
        ("(5,0)", ["few_squares", "no_move"]),
        ("mK", ["cannot_capture"]),
        ("fsW", ["cannot_retreat"]),
        ("fhN", ["no_move", "cannot_retreat"]),
        ("gQ", ["needs_screen"]),
        ("mRcpR", ["needs_screen"]),
        ("mBcpB", ["colour_bound", "needs_screen"]),
        # A capture is no way to travel, but it can change colour or go back.
        ("cQ", ["few_squares", "no_move"]),
        ("mBcW", []),
        ("fsWcbW", []),
    ],
)
def test_warnings(text, codes):
    assert list(warnings(text)) == codes == [code for code in CODES if code in codes]


def test_a_hopper_is_told_what_its_screen_is_for():
    assert "to move or capture" in warnings("gQ")["needs_screen"]
    assert "over, to capture," in warnings("mRcpR")["needs_screen"]
    # It cannot land next door, so the last two ranks are dead ends.
    assert [report("fgR")["reach"][name] for name in ("a2", "a6", "a7")] == [6, 2, 1]


def test_no_starter_is_trapped():
    for formula in starter_cards():
        assert "few_squares" not in warnings(formula["movement"]), formula["name"]


def test_the_remedy_frees_a_trapped_piece():
    assert set(report("N")) == {"reach", "warnings", "suggested_cost"}
    remedy = report("(4,0)")["remedy"]
    assert (remedy["movement"], remedy["reach"]) == ("(4,0)mR2", 64)
    assert remedy["suggested_cost"] == suggested_cost(Movement.parse("(4,0)mR2"))
    assert "from 4 to 64" in remedy["message"]
    assert warnings(remedy["movement"]) == {}


def test_a_remedy_is_rewritten_to_fit_or_else_left_out():
    assert report("(4,0)(0,4)" * 6 + "cFcF")["remedy"]["movement"] == "(4,0)mR2cF"
    full = "".join(f"c({x},{y})" for x in (4, 5) for y in range(5)) + "cNcZ"
    assert "few_squares" in warnings(full)
    assert "remedy" not in report(full)


def test_reach_is_what_a_plain_search_of_the_reference_rules_finds():
    rng = random.Random(1)
    for _ in range(40):
        terms = reference.random_movement(rng)
        if any(term.gait in ("p", "g") for term in terms):
            continue
        reach = reach_of(Movement.parse("".join(term.text for term in terms)))
        for start in rng.sample(chess.SQUARES, 3):
            seen = [start]
            for square in seen:
                board = {square: Piece(chess.WHITE, "XX")}
                for term in (term for term in terms if term.mode != "c"):
                    seen += set(reference.landings(board, square, term)) - set(seen)
            assert reach[start] == len(seen), terms
