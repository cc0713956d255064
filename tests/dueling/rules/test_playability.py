from itertools import product

import chess
import pytest

from dueling.rules import TRADITIONS, RecordError, judge
from dueling.rules.playability import check_playable

ARCANE, RUNNING = (TRADITIONS[name].to_json() for name in ("arcane", "running"))
DUELIST = {"pool": 10, "grimoire": {"STE": {"movement": "N", "cost": 5, "limit": 2}}}


def army(white, black):
    """Each side's first square holds its wizard."""
    return {
        square: f"{side} {'pawn' if index else 'wizard'}"
        for side, squares in (("white", white), ("black", black))
        for index, square in enumerate(squares.split())
    }


def judged(tradition):
    return judge({"tradition": tradition, "white": DUELIST, "black": DUELIST, "actions": []})


BARE = army("e1", "e8")
MATE_IN_ONE = army("f7 g6", "h8 h7")
STALEMATE_IN_ONE = army("f7 g5", "h8")


@pytest.mark.parametrize(
    ("tradition", "field", "cause"),
    [
        (ARCANE | {"start": BARE, "cap": 0}, "start", "drawn before it begins"),
        (RUNNING | {"start": BARE, "cap": 0}, "start", "drawn before it begins"),
        (RUNNING | {"cap": 0, "promotion": "cast"}, "promotion", "nothing can be cast"),
        (
            RUNNING | {"start": army("e1 a2", "e8"), "cap": 0, "promotion": "none"},
            "start",
            "nobody can win",
        ),
        (ARCANE | {"summon_ranks": [1], "overflow_ranks": []}, "summon_ranks", "White can never"),
        (ARCANE | {"summon_ranks": [8], "overflow_ranks": [1]}, "summon_ranks", "White can never"),
        (
            ARCANE
            | {"start": army("e1", "e8 a8 b8 c8 d8 f8 g8 h8")}
            | {"summon_ranks": [1], "overflow_ranks": []},
            "summon_ranks",
            "Black can never",
        ),
        (RUNNING | {"start": army("h1", "f2 g3")}, "start", "White starts with no piece that"),
        (ARCANE | {"start": army("h1", "f2 g3")}, "start", "White starts with no piece that"),
        (RUNNING | {"start": army("f7 g6", "h8")}, "start", "Black starts with no piece that"),
        (RUNNING | {"start": MATE_IN_ONE}, "start", "White wins at once with g6g7"),
        (
            ARCANE | {"start": MATE_IN_ONE, "cap": 0, "salute": False},
            "start",
            "White wins at once with g6g7",
        ),
        (
            RUNNING | {"start": STALEMATE_IN_ONE, "cap": 0, "stalemate": "loss"},
            "start",
            "White wins at once with g5g6",
        ),
        (RUNNING | {"start": army("a1", "c2 a2"), "cap": 0}, "start", "whatever White plays"),
        (RUNNING | {"start": BARE | {"a1": "white wizard"}}, "start", "exactly one wizard"),
        (RUNNING | {"start": army("e4", "e5")}, "start", "starts under attack"),
    ],
)
def test_the_judge_refuses_an_unplayable_tradition_with_the_reason(tradition, field, cause):
    with pytest.raises(RecordError, match=cause) as caught:
        judged(tradition)
    assert caught.value.field == f"tradition.{field}"


@pytest.mark.parametrize(
    ("tradition", "status"),
    [
        (ARCANE | {"start": BARE}, "muster"),
        (RUNNING | {"start": BARE}, "playing"),
        (RUNNING | {"cap": 0, "promotion": "none"}, "playing"),
        (ARCANE | {"summon_ranks": [1], "overflow_ranks": [2]}, "muster"),
        (ARCANE | {"summon_ranks": [1], "overflow_ranks": [], "cap": 0}, "muster"),
        (RUNNING | {"summon_ranks": [2]}, "playing"),
        (RUNNING | {"start": MATE_IN_ONE, "salute": True}, "playing"),
        (ARCANE | {"start": MATE_IN_ONE, "salute": False}, "muster"),
        (RUNNING | {"start": STALEMATE_IN_ONE, "cap": 0}, "playing"),
        (
            RUNNING
            | {"start": army("e1 a2", "e8"), "cap": 0, "promotion": "none", "stalemate": "loss"},
            "playing",
        ),
    ],
)
def test_the_nearest_playable_ones_are_accepted(tradition, status):
    assert judged(tradition).to_json()["status"] == status


def test_the_shipped_ones_are_playable():
    assert [check_playable(each) for each in TRADITIONS.values()] == [None, None]


def test_a_wizard_and_one_pawn_never_give_mate():
    checks = 0
    for pawn, wizard in product(range(chess.A1, chess.A8), chess.SQUARES):
        for victim in chess.SquareSet(chess.BB_PAWN_ATTACKS[chess.WHITE][pawn]):
            if wizard != pawn and chess.square_distance(wizard, victim) > 1:
                board = chess.Board.empty()
                symbols = {pawn: "P", wizard: "K", victim: "k"}
                board.set_piece_map({s: chess.Piece.from_symbol(p) for s, p in symbols.items()})
                board.turn = chess.BLACK
                checks += board.is_check()
                assert not board.is_checkmate()
    assert checks > 5000
