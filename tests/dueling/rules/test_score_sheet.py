import pytest

from dueling.rules.notation import parse_action
from dueling.rules.score_sheet import read_sheet, read_summons

MOVES = ["e2e4", "e7e5", "DRA@d1", "d7d6", "a7a8=IMP"]


def texts(sheet):
    return [entry.text for entry in sheet.entries]


@pytest.mark.parametrize(
    "text",
    [
        "e2e4 e7e5 DRA@d1 d7d6 a7a8=IMP",
        "1.e2e4 e7e5 2.DRA@d1 d7d6 3.a7a8=IMP",
        "1) E2-E4, E7 - E5\n2) dra @ D1, d7 x d6\n3) a7-a8 = imp+",
        "Move\tWhite\tBlack\n1\te2 e4\te7 e5\n2\tdra@d1!\td7\u2013d6?\n3\ta7\u00d7a8=imp#\t\n4\t\t",
        "1;e2e4;e7e5\n2;DRA@d1;d7d6\n3;a7a8=IMP;-",
        "1. e2e4 {bold} 1... e7e5 2: DRA\u00a0@\u00a0d1 2. ... d7->d6 3. a7a8=IMP.",
        "1 e2e4 e7e5 | 3 a7a8=IMP\n2 DRA@d1 d7d6 | 4",
        "1. e2e4 e7e5 2. DRA@d1 d7d6\n\n1. a7a8=IMP",
    ],
)
def test_a_sheet_reads_the_same_however_it_is_laid_out(text):
    sheet = read_sheet(text)
    assert [str(parse_action(each, {})) for each in texts(sheet)] == MOVES
    assert not any(entry.fault for entry in sheet.entries)


@pytest.mark.parametrize("junk", ["Ae4", "e2e44", "e2e9", "(e7e5)", "$1", "{e7e5", "@d2", "O-O"])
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
