import chess
import pytest

from dueling.rules import Duel, Position, Refusal
from tests.dueling.rules.boards import make_setup, names, play

WIZARDS = {"e1": "white wizard", "e8": "black wizard"}


def test_the_stored_form():
    stored = play(Duel(make_setup("arcane")), "STE@b2 done").position.to_json()
    pieces = stored.pop("pieces")

    assert [pieces[name] for name in ("a1", "b2", "e8")] == [
        "white pawn",
        "white STE",
        "black wizard",
    ]
    assert stored == {
        "to_act": "white",
        "muster": ["white"],
        "salute": ["white", "black"],
        "cast": {"white": {"STE": 1}, "black": {}},
        "en_passant": None,
        "quiet_plies": 0,
    }


def test_a_set_up_army_may_exceed_pool_limit_and_cap():
    pieces = WIZARDS | {f"{file}2": "white DRA" for file in "abc"}
    duel = Duel(make_setup(max_summons=1), Position.from_json({"pieces": pieces}))

    assert duel.position.cast == {chess.WHITE: {"DRA": 3}, chess.BLACK: {}}
    assert (duel.status, duel.pool_left(chess.WHITE)) == ("playing", 0)


@pytest.mark.parametrize(
    ("tradition", "pieces", "rest", "message", "squares"),
    [
        ("running", {"e8": "black pawn"}, {}, "Black needs exactly one wizard, and has none", ""),
        (
            "running",
            {"a1": "white wizard"},
            {},
            "White needs exactly one wizard, and has 2",
            "a1 e1",
        ),
        ("running", {"a8": "white pawn"}, {}, "The pawn on a8 cannot stay on its far rank", "a8"),
        ("running", {"a3": "black ZZ"}, {}, '"ZZ" on a3 is not in Black\'s grimoire', "a3"),
        (
            "running",
            {},
            {"cast": {"white": {"ZZ": 1}}},
            'White cannot have cast "ZZ", which is not in its grimoire',
            "",
        ),
        (
            "running",
            {"e4": "white GAR"},
            {},
            "It cannot be White's turn with Black's wizard on e8 attacked by the Gargoyle on e4",
            "e8 e4",
        ),
        (
            "running",
            {"e8": "black pawn", "e2": "black wizard"},
            {},
            "It cannot be White's turn with Black's wizard on e2 attacked by the wizard on e1",
            "e2 e1",
        ),
        (
            "arcane",
            {"d2": "black pawn"},
            {"muster": ["white"]},
            "It cannot be the muster with White's wizard on e1 attacked by the pawn on d2",
            "e1 d2",
        ),
        (
            "arcane",
            {"d5": "black pawn"},
            {"en_passant": "d6"},
            "No pawn of Black's can just have stepped over d6",
            "d6",
        ),
        (
            "running",
            {},
            {"en_passant": "a1"},
            "No pawn of Black's can just have stepped over a1",
            "a1",
        ),
        (
            "running",
            {},
            {"en_passant": "d6"},
            "No pawn of Black's can just have stepped over d6",
            "d6",
        ),
        ("running", {}, {"muster": ["white"]}, "The running tradition has no muster", ""),
        ("running", {}, {"salute": ["black"]}, "The running tradition has no salute", ""),
        (
            "arcane",
            {},
            {"muster": ["black"]},
            "White is done summoning, so cannot act during the muster",
            "",
        ),
    ],
)
def test_an_impossible_position_is_refused(tradition, pieces, rest, message, squares):
    position = Position.from_json({"pieces": WIZARDS | pieces, **rest})

    with pytest.raises(Refusal) as caught:
        Duel(make_setup(tradition), position)

    refusal = caught.value
    assert (refusal.code, refusal.message, names(refusal.squares)) == (
        "bad_position",
        message,
        squares,
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "expected an object, found a list"),
        ({}, "pieces: this field is missing"),
        ({"pieces": {"e9": "white pawn"}}, 'pieces: expected a square from a1 to h8, found "e9"'),
        ({"pieces": {"e1": "white king"}}, "pieces.e1: expected a piece such as"),
        ({"pieces": WIZARDS, "turn": "black"}, '"turn" is not one of the fields'),
        ({"pieces": WIZARDS, "quiet_plies": 101}, "quiet_plies: expected a whole number"),
        ({"pieces": WIZARDS, "cast": {"white": {"STE": -1}}}, "cast.white.STE: expected"),
    ],
)
def test_an_unreadable_position_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause) as caught:
        Position.from_json(data)

    assert caught.value.code == "bad_position"
