import random

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dueling.appraisal.design.betza_writer import write
from dueling.appraisal.design.brush import SYMMETRIES, TOOLS, USES, Brush
from dueling.appraisal.design.marks import DesignError, marks_of
from dueling.appraisal.design.tryout import targets
from dueling.rules import Movement, Piece
from tests.dueling.rules import reference

REPEATABLE = settings(max_examples=60, deadline=None, derandomize=True, database=None)
OFFSETS = st.integers(-3, 3) | st.integers(-7, 7)
BRUSHES = st.builds(Brush, *map(st.sampled_from, (TOOLS, USES, SYMMETRIES, range(2, 8))))


def rewritten(text):
    return write(marks_of(Movement.parse(text)))


def tapped(text, square, *brush):
    return write(Brush(*brush).tap(marks_of(Movement.parse(text)) if text else {}, square))


@pytest.mark.parametrize(
    ("text", "shortest"),
    [
        ("WF", "K"),
        ("WWFF", "Q"),
        ("W2F2", "Q2"),
        ("(1,2)", "N"),
        ("D3", "DD"),
        ("(4,0)0", "(4,0)"),
        ("mR2(0,4)", "(4,0)mR2"),
        ("mQcK", "KmQ"),
        ("mRcR2", "R2mR"),
        ("cpRmR", "mRcpR"),
        ("fNfsN", "fhN"),
        ("vNsN", "N"),
        ("fWbWlW", "lvW"),
        ("NnN", "N"),
        ("gRpRgB", "pRgB"),
        ("mfWcfF", "mfWcfF"),
        ("fWfF", "fK"),
        ("lfNfrNrbNblN", "hlN"),
        ("afsW", "nN"),
        ("FafsFyafsF", "FyafsF"),
        ("zFFzWW", "zRzB"),
        ("mqKcqK3", "mqKqK3"),
    ],
)
def test_the_text_is_as_short_as_it_can_be(text, shortest):
    assert rewritten(text) == shortest


@REPEATABLE
@given(st.integers())
def test_text_to_marks_to_text_keeps_every_move(seed):
    rng = random.Random(seed)
    terms = reference.random_movement(rng)
    text = "".join(term.text for term in terms)
    short = rewritten(text)
    assert len(short) <= len(text)
    assert rewritten(short) == short
    for crowd in (0, 8, 14, 24):
        origin, *others = rng.sample(chess.SQUARES, crowd + 1)
        friends, enemies = others[::2], others[1::2]
        board = {square: Piece(square not in enemies, "XX") for square in (origin, *others)}
        expected = {
            square
            for term in terms
            for square in reference.landings(board, origin, term)
            if square not in friends and term.mode != ("m" if square in enemies else "c")
        }
        assert targets(Movement.parse(short), origin, friends, enemies) == sorted(expected), text


@REPEATABLE
@given(st.lists(st.tuples(BRUSHES, st.tuples(OFFSETS, OFFSETS)), min_size=4, max_size=14))
def test_marks_to_text_to_marks_loses_nothing(taps):
    marks = {}
    for brush, square in taps:
        try:
            text = write(wanted := brush.tap(marks, square))
        except DesignError:
            continue
        marks = marks_of(Movement.parse(text)) if text else {}
        assert marks == wanted


@pytest.mark.parametrize(
    ("before", "square", "brush", "after"),
    [
        ("", (1, 2), ["leap"], "N"),
        ("N", (-2, 1), ["leap"], ""),
        ("", (1, 2), ["leap", "both", "mirror"], "fN"),
        ("", (-1, 2), ["leap", "capture", "one"], "clfN"),
        ("N", (1, 2), ["leap", "move"], "mN"),
        ("mN", (1, 2), ["leap"], "N"),
        ("N", (1, 2), ["lame"], "nN"),
        ("nN", (1, 2), ["leap"], "N"),
        ("(4,0)", (0, 5), ["slide", "move", "all", 2], "(4,0)mR2"),
        ("", (0, 2), ["ride"], "DD"),
        ("", (0, 2), ["ride", "both", "all", 2], "D2"),
        ("mR", (3, 0), ["hop", "capture"], "mRcpR"),
        ("pB", (2, 2), ["short_hop"], "gB"),
        ("R", (0, 4), ["erase"], "R3"),
        ("NpR", (0, -4), ["erase", "both", "one"], "NpfsR"),
        ("", (2, 3), ["lame"], "nZ"),
        # No tap draws a line that bends, and none loses one.
        ("qN", (0, 1), ["leap"], "WqN"),
        ("mzB", (1, 1), ["slide"], "BmzB"),
        ("FyafsF", (1, 1), ["erase"], "yafsF"),
    ],
)
def test_a_tap(before, square, brush, after):
    assert tapped(before, square, *brush) == after


@pytest.mark.parametrize(
    ("before", "square", "tool", "cause"),
    [
        ("", (1, 2), "hop", "A hop follows a straight or diagonal line"),
        ("", (2, 4), "slide", "A slide follows"),
        ("", (0, 3), "lame", "second ring"),
        ("", (0, 4), "ride", "no room to repeat"),
        ("FyafsF", (1, 4), "erase", "cannot be erased in part. To remove it all, take yafsF out"),
        ("NmqK", (0, 3), "erase", "take mqK out"),
        ("", (0, 0), "leap", "The piece stands there"),
        ("".join(f"({x},{y})" for x in (4, 5, 6) for y in range(4)), (7, 0), "leap", "take 65"),
    ],
)
def test_what_cannot_be_written_is_explained(before, square, tool, cause):
    with pytest.raises(DesignError, match=cause):
        tapped(before, square, tool)
