import csv
from collections import deque
from pathlib import Path

import pytest

from dueling.rules import Duel, Position, Refusal
from dueling.rules.score_sheet import read_sheet, read_summons, take_action
from tests.dueling.rules.boards import GRIMOIRE, make_setup

MOVES = "e2e4 e7e5 DRA@d1 d7d6 a7a8=LOC"
NAMES = [word for formula in GRIMOIRE.values() for word in (formula.code, formula.name)]
_LINES = Path(__file__).with_name("score_sheets.tsv").read_text(encoding="utf-8").splitlines()
CASES = list(csv.reader(_LINES[2:], delimiter="\t"))
LICHESS = """[Event "Casual game"]
[Site "https://lichess.org/abcdefgh"]
[White "Ysolde"]
[Result "0-1"]
[Termination "Normal"]

1. e4 { [%eval 0.2] [%clk 0:05:00] } 1... e5?! { (0.2 \u2192 0.9) Inaccuracy.
d5 was best. } 2. d4 $6 exd4 { White resigns. } 0-1
"""


def texts(sheet):
    return [entry.text for entry in sheet.entries]


def played(text, duel=None):
    """Returns the canonical actions of a sheet. Raises `Refusal`."""
    duel = duel or Duel(make_setup())
    entries, actions = deque(read_sheet(text, NAMES).entries), []
    while entries:
        entry = take_action(entries, duel)
        assert not entry.fault
        actions.append(str(duel.push_text(entry.text)))
    return " ".join(actions)


@pytest.mark.parametrize(("typed", "means"), CASES)
def test_the_sheets_of_chess_players(typed, means):
    duel = Duel(make_setup(grimoire={code: GRIMOIRE[code] for code in ("STE", "DRA")}))
    if means.startswith("refused: "):
        with pytest.raises(Refusal, match="(?i)" + means.removeprefix("refused: ")):
            played(typed, duel)
        return
    actions, _, result = means.partition(", ")
    assert played(typed, duel) == actions
    assert read_sheet(typed).score == {"and White won": "1-0", "drawn": "1/2-1/2"}.get(result)


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("e4 e5 d4 d5", "e2e4 e7e5 d2d4 d7d5"),
        ("e4 e7 e5 d2 d4 d5", "e2e4 e7e5 d2d4 d7d5"),
        ("e4 d5 e4 e5 d4", "e2e4 d7d5 e4e5 d5d4"),
        ("1. e4 - e5 2. d2 d4 - e5 - d4", "e2e4 e7e5 d2d4 e5d4"),
        ("e4 d5 e x d5 e5 d5 e6 e.p. $2", "e2e4 d7d5 e4d5 e7e5 d5e6"),
        ("N@g1 cat@a8 Steed g1 f3 Blink Cat b8", "STE@g1 CAT@a8 g1f3 a8b8"),
        ("STE@g1 e5 \u2658 f3 e4 Nf3 - d4 e3", "STE@g1 e7e5 g1f3 e5e4 f3d4 e4e3"),
        (LICHESS, "e2e4 e7e5 d2d4 e5d4"),
    ],
)
def test_the_position_says_where_one_move_ends(text, actions):
    assert played(text) == actions


def test_squares_on_two_lines_or_in_two_cells_are_not_one_move():
    for text in ("e2\ne4", "e2\te4", "e2+ e4"):
        with pytest.raises(Refusal, match="cannot move to its own square"):
            played(text)


@pytest.mark.parametrize(
    ("old", "new", "line", "fault"),
    [
        ('[White "Ysolde"]', '[FEN "4k3/8/8/8/8/8/8/4K3 w - - 0 1"]', 3, "cannot set up"),
        ("} 0-1", "}", 4, "says 0-1, but the moves do not"),
        ("$6", "(2. d3 d6 3. c3)", 8, "A variation"),
        ("} 0-1", '}\n[Event "Next"] 1. e4 0-1', 9, "another game"),
    ],
)
def test_what_would_change_a_pasted_game_is_refused(old, new, line, fault):
    (entry,) = (each for each in read_sheet(LICHESS.replace(old, new)).entries if each.fault)
    assert entry.line == line
    assert fault in entry.fault


def test_a_name_or_a_code_is_not_taken_for_a_mark_a_number_or_a_result():
    written = ["a8=Sheep", "EP f3", "a8EP", "1 Eye f3", "Done Deal f3", "DRAW f3"]
    assert texts(read_sheet(" ".join(written), ["EP", "1 Eye", "Done Deal"])) == written


@pytest.mark.parametrize(
    "text",
    [
        "e2e4 e7e5 DRA@d1 d7d6 a7a8=LOC",
        "1.e2e4 e7e5 2.DRA@d1 d7d6 3.a7a8=LOC",
        "1) E2-E4, E7 - E5\n2) dra @ D1, d7 x d6\n3) a7-a8 = loc+",
        "Move\tWhite\tBlack\n1\te2 e4\te7 e5\n2\tdra@d1!\td7\u2013d6?\n3\ta7\u00d7a8=loc#\t\n4\t\t",
        '"Move","White","Black"\n"1","e4","e7 e5"\n"2","Q@d1","d6"\n"3","a8=Locust",""',
        "1;e2e4;e7e5\n2;DRA@d1;d7d6\n3;a7a8=LOC;-",
        "1. e2e4 {bold} 1... e7e5 2: DRA\u00a0@\u00a0d1 2. ... d7->d6 3. a7a8=LOC.",
        "1 e2e4 e7e5 | 3 a7a8=LOC\n2 DRA@d1 d7d6 | 4",
        "1. e2e4 e7e5 2. DRA@d1 d7d6\n\n1. a7a8=LOC",
    ],
)
def test_a_sheet_reads_the_same_however_it_is_laid_out(text):
    start = Duel(make_setup()).position.to_json()
    start["pieces"]["a7"] = "white pawn"
    assert played(text, Duel(make_setup(), Position.from_json(start))) == MOVES


@pytest.mark.parametrize(
    "junk", ["Ae4", "e2e44", "e2e9", "(e7e5)", "+-", "{e7e5", "@d2", "O-O", "0-0-0"]
)
def test_no_token_is_skipped(junk):
    assert texts(read_sheet(f"a2a3 {junk}\nb2b3")) == ["a2a3", junk, "b2b3"]


def test_names_may_hold_spaces_and_look_like_other_words():
    text = "blink  cat @ d2 e7e8=Blink Cat imp@a2 draw @ b2 done@c2 1 Eye@d2 done"
    assert texts(read_sheet(text, ["Blink Cat", "1 Eye"])) == [
        *("blink  cat @ d2", "e7e8=Blink Cat", "imp@a2", "draw @ b2", "done@c2", "1 Eye@d2", "done")
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("1. a2a3 a7a6\n3. b2b3", "Move 2 is missing"),
        ("2. a2a3 3. a7a6\n2. b2b3", "Move 2 is there twice"),
        ("a2a3\n1-0 b2b3", 'The result "1-0" must come last'),
    ],
)
def test_a_lost_row_or_an_early_result_stops_the_reading(text, fault):
    assert [(e.line, e.fault) for e in read_sheet(text).entries if e.fault] == [(2, fault)]


@pytest.mark.parametrize(
    ("word", "score"),
    [
        *((word, "1-0") for word in ("1 \u2013 0", "1:0", "1 : 0", "2. 1:0", "White wins")),
        *((word, "0-1") for word in ("White resigns", "0:1", "0\t-\t1", "0-1 white resigned")),
        *((word, "1/2-1/2") for word in ("½-½", "½:½", "0.5-0.5", "0,5 : 0,5", "Draw", "drawn")),
    ],
)
def test_a_result_may_end_the_sheet(word, score):
    sheet = read_sheet(f"1. a2a3 {word}\n")
    assert (texts(sheet), sheet.score) == (["a2a3"], score)


@pytest.mark.parametrize(
    "end", ["1 0", "0\t1", "1;0", "1", "0", "1:1", "2:0", "0:0", "0.5", "1 - 1", "1-0 0-1", "draw?"]
)
def test_a_doubtful_result_is_neither_dropped_nor_guessed(end):
    for moves in ("1. a2a3", "1. a2a3 a7a6 2. b2b3"):
        sheet = read_sheet(f"{moves} {end}")
        assert len(sheet.entries) > len(read_sheet(moves).entries)


def test_a_table_of_summons_may_keep_its_figures():
    entries = read_summons("1 STE@b2 5 15\n2 imp @ c2 1 0\n3")
    assert [entry.text for entry in entries] == ["STE@b2", "imp @ c2"]
