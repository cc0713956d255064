import csv
from itertools import combinations
from pathlib import Path

import pytest

from dueling.rules import Mark, Movement, MovementError
from dueling.rules.route import routes_of
from larp.campaign.formulas.starters import starter_cards

with Path(__file__).with_name("movements.tsv").open(encoding="utf-8") as table:
    PUBLISHED = {row["movement"]: row["moves as"] for row in csv.DictReader(table, delimiter="\t")}


def paths(text):
    """Every way to a square, with what the piece may do there."""
    return {
        (route.offsets[: index + 1], term.gait, term.moves, term.captures)
        for term in Movement.parse(text).terms
        for route in routes_of(term)
        for index in range(route.passed, len(route.offsets))
    }


@pytest.mark.parametrize("text", [text for text in PUBLISHED if "(see" not in PUBLISHED[text]])
def test_a_published_movement_has_the_paths_of_its_plain_spelling(text):
    assert paths(text) == paths(PUBLISHED[text])


@pytest.mark.parametrize(
    ("text", "like"),
    [("afsF", "N"), ("FyafsF", "FR"), ("WyafsW", "WB"), ("zB", "B"), ("qN", "N"), ("gQ", "gQ")],
)
def test_an_outline_is_that_of_the_nearest_straight_piece(text, like):
    assert Movement.parse(text).outline() == offsets(like)


def offsets(text):
    return set(Movement.parse(text).diagram())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("fsW", {(0, 1), (-1, 0), (1, 0)}),
        ("vD", {(0, 2), (0, -2)}),
        ("fF", {(-1, 1), (1, 1)}),
        ("flF", {(-1, 1)}),
        ("fN", {(-1, 2), (1, 2)}),
        ("fsN", {(-2, 1), (2, 1)}),
        ("fhN", {(-1, 2), (1, 2), (-2, 1), (2, 1)}),
        ("lhN", {(-1, 2), (-1, -2), (-2, 1), (-2, -1)}),
        ("vN", {(-1, 2), (1, 2), (-1, -2), (1, -2)}),
        ("sN", {(-2, 1), (2, 1), (-2, -1), (2, -1)}),
        ("lN", {(-2, 1), (-2, -1)}),
        ("lfN", {(-1, 2)}),
        ("flN", {(-2, 1)}),
        ("rb(1,4)", {(1, -4)}),
        ("(4,0)", {(4, 0), (-4, 0), (0, 4), (0, -4)}),
        ("fDD", {(0, 2), (0, 4), (0, 6)}),
        ("fD2", {(0, 2), (0, 4)}),
        ("frAA", {(2, 2), (4, 4), (6, 6)}),
        ("rfCC", {(1, 3), (2, 6)}),
        ("fpR", {(0, forward) for forward in range(2, 8)}),
    ],
)
def test_offsets(text, expected):
    assert offsets(text) == expected


@pytest.mark.parametrize(
    "spellings",
    [
        "K WF K1",
        "R WW W0 W7 (0,1)(0,1)",
        "Q RB KK K0",
        "N (2,1) (1,2) mcN mNcN fhNbhN",
        "fN ffN",
        "flF lfF",
        "cpfR fcpR pfcR",
        "vW fbW",
        "lN llN",
        "qN qNN qN0 qN7 q(1,2)",
        "zR zWW zW0 zRR",
        "cyafsF yafscF",
    ],
)
def test_spellings_of_one_movement(spellings):
    first, *others = (Movement.parse(text).diagram() for text in spellings.split())
    assert others == [first] * len(others)


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("", 1, "at least one atom"),
        ("WX", 2, '"X" is not an atom or a prefix'),
        ("W F", 2, '" " is not an atom'),
        ("W\u0663", 2, "is not an atom"),
        ("L", 1, "write C for (3,1) or Z for (3,2)"),
        ("WJ", 2, "dialects disagree about J"),
        ("sK", 1, "dialects disagree about it without f or b, so write sW"),
        ("NmlrQ", 3, "or lrR for a slide"),
        ("mvQ", 2, "v is not a direction of Q: it takes b, f, l, r and s"),
        ("fhW", 1, "fh is not a direction of W"),
        ("ffR", 1, "each at most once"),
        ("sF", 1, "s is not a direction of F"),
        ("hN", 1, "h is not a direction of N"),
        ("lbhN", 1, "lbh is not a direction of N"),
        ("hlF", 1, "hl is not a direction of F"),
        ("fmsW", 3, "must be kept together"),
        ("mmW", 2, "given twice"),
        ("W(0,0)", 2, "has no moves"),
        ("(8,0)", 1, "from 0 to 7"),
        ("(4,0", 1, "written (x,y)"),
        ("R8", 2, "from 1 to 7"),
        ("R22", 3, "a term has only one"),
        ("NN2", 3, "a term has only one"),
        ("2R", 1, "must follow an atom"),
        ("Wm", 2, "must be followed by an atom"),
        ("nC", 1, "only to a single leap of N, A, D or Z"),
        ("nNN", 1, "only to a single leap"),
        ("pN", 1, "only to R, B or Q"),
        ("cgR3", 2, "with no range"),
        ("pgR", 2, "only one of n, p, g, afs, yafs, z and q"),
        ("qzK", 2, "only one of"),
        ("Wt[FR]", 2, "the gryphon is FyafsF"),
        ("fmWifmnD", 4, "no starting rank"),
        ("fceF", 3, "no starting rank"),
        ("KcaK", 3, "no summon captures twice"),
        ("yW", 1, "only in yafs"),
        ("afsafsW", 4, "given twice"),
        ("afsK", 1, "only to a single W or F"),
        ("yafsFF", 1, "as in afsF or FyafsF"),
        ("afsW2", 1, "only to a single W or F"),
        ("fafsW", 1, "takes m or c, but no direction"),
        ("qfN", 2, "takes m or c, but no direction"),
        ("zF", 1, "write zR, zB or zRzB"),
        ("zQ", 1, "write zR, zB or zRzB"),
        ("zNN", 1, "only to a slide of R or B"),
        ("qQ", 1, "only to K or an oblique atom"),
        ("WqD", 2, "only to K or an oblique atom"),
        ("WF" * 32 + "W", 65, "at most 64 characters"),
    ],
)
def test_what_is_not_understood_is_refused_with_position_and_cause(text, position, cause):
    with pytest.raises(MovementError) as caught:
        Movement.parse(text)

    assert caught.value.position == position
    assert str(caught.value).startswith(f"at position {position}, ")
    assert cause in str(caught.value)


def test_64_characters_are_allowed():
    assert offsets("WF" * 32) == offsets("K")


def test_a_diagram_has_a_mark_for_each_manner():
    diagram = Movement.parse("mRcpRnN(4,1)").diagram()

    assert diagram[0, 1] == (Mark("ride", moves=True, captures=False),)
    assert diagram[0, 7] == (Mark("ride", True, False), Mark("hop", False, True))
    assert diagram[1, 2] == (Mark("lame", True, True),)
    assert diagram[-4, 1] == (Mark("leap", True, True),)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "mRcpR",
            "Slides any distance straight, without capturing. "
            "Captures along a straight line by hopping exactly one piece.",
        ),
        ("fK", "Steps one square straight forward, or diagonally forward."),
        (
            "lfrbF",
            "Steps one square diagonally forward and to the left, "
            "or diagonally backward and to the right.",
        ),
        (
            "lfrbN",
            "Leaps 2 squares forward and 1 to the left, or 2 squares backward and 1 to the right.",
        ),
        (
            "FyafsF",
            "Steps one square diagonally. "
            "Or goes one square diagonally, which must be empty, then turns and goes on "
            "any distance straight, away from where it began.",
        ),
        (
            "mzB",
            "Slides any distance in a zigzag: one square diagonally, then one at a right angle, "
            "and so on by turns, without capturing.",
        ),
        (
            "qK4",
            "Goes round a circle in up to 4 single steps, each in the next of the eight "
            "directions, and goes on only from empty squares.",
        ),
        ("K", "Steps one square in any direction."),
        ("cB3", "Slides up to 3 squares diagonally, only to capture."),
        ("fsW", "Steps one square straight forward or sideways."),
        ("brB", "Slides any distance diagonally backward and to the right."),
        ("(4,0)", "Leaps exactly 4 squares straight."),
        ("C", "Leaps in an L, 3 squares one way and 1 across."),
        ("flN", "Leaps 1 square forward and 2 to the left."),
        ("vZ", "Leaps 3 squares forward or backward and 2 to either side."),
        ("nA", "Leaps exactly 2 squares diagonally, unless a piece stands on the square between."),
        (
            "gQ",
            "Moves or captures in any direction by hopping exactly one piece "
            "and landing just behind it.",
        ),
        (
            "D2",
            "Leaps exactly 2 squares straight, and may leap on the same way "
            "from each empty square it lands on, up to 2 leaps in all.",
        ),
    ],
)
def test_plain_words(text, words):
    assert Movement.parse(text).describe() == words


def test_no_two_sets_of_directions_read_alike():
    ways = ["lf", "rf", "lb", "rb", "fl", "fr", "bl", "br"]
    for atom, words in (("N", ways), ("F", ways[:4])):
        runs = ["".join(run) for n in range(len(words)) for run in combinations(words, n + 1)]

        assert len({Movement.parse(run + atom).describe() for run in runs}) == len(runs)


def test_no_two_starter_formulas_read_alike():
    movements = [Movement.parse(each["movement"]) for each in starter_cards()]

    assert len({movement.describe() for movement in movements}) == len(movements)
