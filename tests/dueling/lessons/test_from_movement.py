"""Each lesson is played through on its board, which judges by the rules and not by the solver."""

import csv
from pathlib import Path

import chess
import pytest

from dueling import rules
from dueling.lessons.from_movement import drills, formula_lesson
from dueling.rules.term import Gait, shape
from dueling.table.study_board import WrongAction
from larp.campaign.formulas.starters import starter_cards

with (Path(__file__).parents[1] / "rules" / "movements.tsv").open(encoding="utf-8") as cases:
    CASES = [row["movement"] for row in csv.DictReader(cases, delimiter="\t")]
STARTERS = [each["movement"] for each in starter_cards()]
AWKWARD = "fW mW cK mfW cfF mfWcfF bW lW (7,7) c(7,7) cb(7,0) (4,0) (5,0) D A G nD nA fnD ffnN lfnN"
AWKWARD += " cnN mWcnN mnZ pR gB mpR cpR cgQ fgR mgQcK fR bB fDD CC mNN cqN mzB cafsW W(7,7)(6,0)"
AWKWARD += " WFDNAHCZG mWcFnNpRgBzBqKyafsF lfnNbhN"
EVERY = list(dict.fromkeys([*STARTERS, *CASES, *AWKWARD.split()]))


def lesson_of(movement):
    card = {"code": "ZZ", "name": "Zed {0}", "movement": movement, "cost": 1, "limit": 1}
    return formula_lesson(card | {"icon": "summon"})


def topics(movement):
    return [drill.topic for drill in drills(rules.Movement.parse(movement))]


def step_about(movement, topic):
    return lesson_of(movement).steps[topics(movement).index(topic)]


def play_through(step):
    board = step.open()
    while not step.is_solved(board):
        step.respond(board, str(step.next_action(board)))
    return board


def refusal_of(step, target):
    with pytest.raises(WrongAction) as refusal:
        step.respond(step.open(), str(rules.Move(step.course.start, target)))
    return refusal.value.message


@pytest.mark.parametrize("movement", EVERY)
def test_every_movement_has_a_short_lesson_that_can_be_finished(movement):
    steps = lesson_of(movement).steps

    assert 1 <= len(steps) <= 9
    for step in steps:
        assert 1 <= len(play_through(step).line) <= 4
        assert "Zed {0}" in step.instruction
        assert len(step.instruction) <= 200
        start = chess.square_name(step.course.start)
        solvers = [chess.square_name(square) for square in step.course.targets()]
        assert step.open().state()["moves"] == {start: solvers}


@pytest.mark.parametrize("movement", EVERY)
def test_it_has_a_step_for_each_thing_that_the_movement_does(movement):
    terms, shown = rules.Movement.parse(movement).terms, topics(movement)

    assert ("move" in shown) == any(term.moves and not term.gait.hops for term in terms)
    assert ("hop" in shown) == any(term.moves and term.gait.hops for term in terms)
    assert ("capture" in shown) == any(term.captures for term in terms)
    if any(t.gait is Gait.PLAIN and min(map(shape, t.steps))[0] > 1 for t in terms):
        assert "leap" in shown


@pytest.mark.parametrize(
    "movement", ["nN", "nZ", "nA", "nD", "fhnN", "cnN", "mWcnN", "R", "NN", "afsW", "FyafsF", "zB"]
)
def test_a_line_that_can_be_blocked_is_shown_blocked(movement):
    step = step_about(movement, "block")
    [star] = step.course.stars - set(step.course.targets())

    assert "is blocked by the pawn" in refusal_of(step, star)


@pytest.mark.parametrize(
    ("movement", "words"), [("FyafsF", "turn"), ("zB", "zigzag"), ("qN", "circle")]
)
def test_a_line_that_bends_is_named_and_followed_past_its_bend(movement, words):
    step = step_about(movement, "move")
    straight = rules.Movement.parse("QN").diagram()

    def offset(text):
        return ord(text[2]) - ord(text[0]), int(text[3]) - int(text[1])

    assert words in step.instruction
    assert set(map(offset, play_through(step).line)) - set(straight)


def test_a_lame_leaper_with_no_way_round_must_choose_its_way_in_time():
    step = step_about("ffnN", "block")
    [trap] = set(step.course.targets()) - {step.next_action(step.open()).to_square}

    assert "could never reach the star" in refusal_of(step, trap)


@pytest.mark.parametrize("movement", ["N", "D", "(7,7)", "qN", "cN"])
def test_a_leaper_starts_walled_in(movement):
    course = step_about(movement, "leap").course

    assert set(chess.SquareSet(chess.BB_KING_ATTACKS[course.start])) <= set(course.pawns)


@pytest.mark.parametrize(
    ("movement", "topic"),
    [("gQ", "hop"), ("pR", "hop"), ("fgR", "hop"), ("mRcpR", "capture"), ("mBcpB", "capture")],
)
def test_a_hopper_is_made_to_hop(movement, topic):
    step = step_about(movement, topic)
    moves = [chess.Move.from_uci(text) for text in play_through(step).line]

    for move in moves:
        assert set(chess.SquareSet.between(move.from_square, move.to_square)) & {*step.course.pawns}


@pytest.mark.parametrize(
    ("movement", "topic", "words"),
    [
        ("mNcB", "capture", "does not capture"),
        ("mfWcfF", "capture", "does not capture"),
        ("mQcK", "capture", "does not capture"),
        ("mRcpR", "capture", "needs a piece to hop over"),
        ("mW", "move", "does not capture"),
    ],
)
def test_a_pawn_stands_where_the_piece_could_move_but_cannot_capture(movement, topic, words):
    step = step_about(movement, topic)
    pawns = step.course.pawns
    [decoy] = {square for square in pawns if pawns[square] == chess.BLACK} - step.course.stars

    assert words in refusal_of(step, decoy)


@pytest.mark.parametrize(
    ("movement", "topic", "words"),
    [
        ("B", "colour", "one colour"),
        ("C", "colour", "one colour"),
        ("mBcpB", "colour", "one colour"),
        ("fK", "forward", "never goes back"),
        ("fN", "forward", "never goes back"),
        ("(4,0)", "few", "4 of the 64"),
        ("D", "few", "16 of the 64"),
        ("(7,7)", "few", "2 of the 64"),
    ],
)
def test_a_piece_that_cannot_go_everywhere_is_offered_a_star_out_of_reach(movement, topic, words):
    step = step_about(movement, topic)
    reached = chess.parse_square(play_through(step).line[-1][2:])
    [other] = step.course.stars - {reached}
    course = step.course

    assert words in step.instruction
    assert type(course)(course.movement, course.start, frozenset([other]), {}).solve() is None


@pytest.mark.parametrize("movement", ["N", "R", "mNcB", "mWcF", "gQ", "(4,0)mR2"])
def test_a_piece_that_can_go_everywhere_is_not_said_to_be_confined(movement):
    assert not {"colour", "forward", "few"} & set(topics(movement))


@pytest.mark.parametrize(("movement", "leaps"), [("WAD", {1, 4, 8}), ("KN", {1, 2, 5})])
def test_the_stars_use_every_part_of_a_compound(movement, leaps):
    def length(text):
        return (ord(text[0]) - ord(text[2])) ** 2 + (int(text[1]) - int(text[3])) ** 2

    assert set(map(length, play_through(step_about(movement, "move")).line)) == leaps


def test_a_move_that_loses_a_star_for_good_is_explained():
    step = step_about("fR", "move")
    beyond = max(step.course.targets())

    assert "could never reach the star on" in refusal_of(step, beyond)
