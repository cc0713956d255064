import chess
import pytest

from dueling import rules
from dueling.study.api import StudySerializer
from dueling.study.pictures import picture
from dueling.table import study_board
from dueling.table.board import Illegal
from dueling.table.study_board import Marks, StudyBoard
from larp.base.refusals import Conflict


def card(code, name, movement):
    details = {"type": "beast", "rarity": "common", "icon": "pawn", "flavour": ""}
    return {"code": code, "name": name, "movement": movement, "cost": 5, "limit": 2, **details}


CARDS = {"STE": card("STE", "Steed", "N"), "GAR": card("GAR", "Gargoyle", "R")}
SETUP = rules.Setup.from_json(
    {
        "tradition": "arcane",
        "white": {"pool": 10, "grimoire": {"STE": CARDS["STE"]}},
        "black": {"pool": 10, "grimoire": {"GAR": CARDS["GAR"]}},
    }
)
PIECES = {"e1": "white wizard", "b1": "white STE", "e8": "black wizard", "a8": "black GAR"}
START = rules.Position.from_json({"pieces": PIECES})


def test_a_line_is_played_from_a_start_whose_summons_have_their_cards():
    board = StudyBoard(SETUP, CARDS, START)
    board.follow(["Nc3", "a8a1"])

    state = StudySerializer(board.state()).data

    assert state["line"] == ["b1c3", "a8a1"]
    assert [row["short"] for row in state["move_list"]] == ["STEc3", "GARa1+"]
    assert state["check_squares"] == ["e1", "a1"]
    assert state["steps"][0]["position"]["pieces"] == PIECES
    assert set(state["formulas"]) == {"GAR", "STE"}
    assert state["cards"]["GAR"]["diagram"].startswith("<svg")


def test_the_other_sides_hand_is_not_told():
    state = StudyBoard(SETUP, CARDS).state()

    assert [each["code"] for each in state["hands"]["white"]] == ["STE"]
    assert "Gargoyle" not in str(state)


@pytest.mark.parametrize(
    ("action", "sides", "code"),
    [
        ("b1b2", ("white",), "cannot_reach"),
        ("b1c3", ("black",), "not_your_turn"),
        ("b1c3", (), "duel_over"),
    ],
)
def test_a_refused_action_changes_nothing(action, sides, code):
    board = StudyBoard(SETUP, CARDS, START)

    with pytest.raises(Illegal) as refusal:
        board.play(action, sides)

    assert refusal.value.code == code
    assert board.line == []
    assert board.resume().position == START


def test_earlier_positions_count_toward_repetition():
    board = StudyBoard(SETUP, CARDS, START, earlier=[START])
    board.follow(["b1c3", "a8b8", "c3b1", "b8a8"])

    assert board.now.status == "repetition"
    assert board.state()["hands"] == {}


def test_a_line_has_a_limit(monkeypatch):
    monkeypatch.setattr(study_board, "LONGEST_LINE", 1)

    with pytest.raises(Conflict, match="at most 1 action"):
        StudyBoard(SETUP, CARDS, START).follow(["b1c3", "a8b8"])


def test_a_picture_says_where_the_pieces_stand_and_turns_with_its_arrows():
    marks = Marks(arrows=[("a8", "a1")])

    upright, turned = (
        picture(START.to_json(), CARDS, label="A check", marks=marks, flipped=flipped)
        for flipped in (False, True)
    )

    assert "A check. White: Steed on b1, wizard on e1. Black: Gargoyle on a8" in upright.board
    assert upright.arrows[0][0] == "translate(5 5) rotate(90.0)"
    assert turned.arrows[0][0] == "translate(75 75) rotate(-90.0)"
    assert upright.board.index("black summon") < upright.board.index("white summon")
    assert turned.board.index("black summon") > turned.board.index("white summon")
    assert turned.files == chess.FILE_NAMES[::-1]
