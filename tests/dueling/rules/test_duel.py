import chess
import pytest

from dueling.rules import Duel, Move, Summon
from tests.dueling.rules.boards import drawn, legal, make_setup, names, play

SEVENTH = """
    .   gar .   .   .   .   .   w
    P   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   W   .   .   .
"""


def test_the_muster_alternates_until_one_side_goes_on_alone():
    duel = Duel(make_setup("arcane"))
    turns = []
    for text in ["STE@a2", "STE@a7", "done", "STE@b7", "CAT@c7", "done"]:
        turns.append((duel.status, chess.COLOR_NAMES[duel.to_act]))
        duel.push_text(text)

    assert turns == [("muster", side) for side in ["white", "black", "white", *["black"] * 3]]
    assert (duel.status, duel.to_act) == ("playing", chess.WHITE)


def test_done_is_never_automatic():
    assert legal(Duel(make_setup("arcane", pool=0))) == ["done"]


def test_the_salute_lasts_one_move_a_side():
    duel = play(Duel(make_setup("arcane")), "GAR@a2 done done h1h2 h8h7")

    assert {"a2a8", "a2e2"} <= set(legal(duel))


def test_the_salute_gives_way_when_there_is_no_other_move():
    board = """
        .   .   .   .   .   .   .   w
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   gar .   .   .   .   .   .
        W   .   .   .   .   .   .   .
    """
    duel = drawn(board, make_setup("arcane"), salute=["white"])

    assert legal(duel) == ["a1b2"]
    assert play(duel, "a1b2").status == "bare_wizards"


def test_promotion_is_free_and_counts_toward_no_limit():
    duel = drawn(SEVENTH, make_setup(pool=18), cast={"white": {"DRA": 1}})

    play(duel, "a7b8=DRA")

    assert duel.position.cast[chess.WHITE] == {"DRA": 1}
    assert duel.is_check()


def test_a_captured_summon_is_not_refunded():
    duel = play(drawn(SEVENTH, make_setup()), "a7b8=STE")

    assert (duel.pool_left(chess.BLACK), duel.position.cast[chess.BLACK]) == (20, {"GAR": 1})


def test_a_take_back_returns_a_summon_to_the_hand():
    duel = Duel(make_setup(pool=18))
    before = legal(duel)
    duel.push_text("DRA@a1")
    assert duel.pool_left(chess.WHITE) == 0

    assert duel.pop() == Summon("DRA", chess.A1)
    assert (duel.pool_left(chess.WHITE), legal(duel)) == (18, before)


def test_a_take_back_undoes_the_last_action_when_one_side_acts_twice():
    duel = play(Duel(make_setup("arcane")), "done STE@a7 GAR@b7 done")

    assert [(str(duel.pop()), duel.to_act, duel.status) for _ in range(4)] == [
        ("done", chess.BLACK, "muster"),
        ("GAR@b7", chess.BLACK, "muster"),
        ("STE@a7", chess.BLACK, "muster"),
        ("done", chess.WHITE, "muster"),
    ]
    with pytest.raises(IndexError):
        duel.pop()
    assert duel.position == duel.setup.tradition.starting_position()


def test_a_take_back_restores_the_pawn_and_its_victim():
    duel = drawn(SEVENTH)
    before = legal(duel)

    assert play(duel, "a7b8=DRA").pop() == Move(chess.A7, chess.B8, "DRA")
    assert legal(duel) == before
    assert play(duel, "e1e2").position == play(drawn(SEVENTH), "e1e2").position


@pytest.mark.parametrize(
    ("actions", "sentence"),
    [
        ("STE@b2", "White summons the Steed on b2"),
        ("done", "White is done summoning"),
        ("done done a1a3 c8c6", "Black's pawn on c8 moves to c6"),
        (
            "STE@b2 done done a1a2 c8c6 a2a3 c6c5 a3a4 c5c4 b2c4",
            "White's Steed on b2 takes the pawn on c4",
        ),
        ("GAR@a2 done done h1h2 h8h7 a2e2", "White's Gargoyle on a2 moves to e2, giving check"),
    ],
)
def test_describe(actions, sentence):
    before, _, last = actions.rpartition(" ")
    duel = play(Duel(make_setup("arcane")), before)

    assert duel.describe(duel.parse_action(last)) == sentence


def test_describe_a_promotion():
    assert drawn(SEVENTH).describe(Move(chess.A7, chess.B8, "STE")) == (
        "White's pawn on a7 takes the Gargoyle on b8 and becomes the Steed"
    )


def test_any_piece_shows_its_moves():
    duel = play(Duel(make_setup("arcane")), "STE@a2 STE@h7")

    assert names(duel.moves_from(chess.A2)) == "c3 b4"
    assert names(duel.moves_from(chess.H7)) == "g5 f6"
    assert duel.moves_from(chess.D4) == []
    assert duel.status == "muster"


def test_a_piece_that_gives_check_is_not_shown_taking_the_wizard():
    duel = play(drawn(SEVENTH), "a7b8=GAR")

    assert names(duel.moves_from(chess.B8)) == "b1 b2 b3 b4 b5 b6 b7 a8 c8 d8 e8 f8 g8"


def test_a_hand_is_greyed_out_with_reasons():
    duel = play(Duel(make_setup("arcane")), "DRA@a2 done")

    assert duel.summon_refusal("STE") is None
    assert duel.summon_refusal("DRA").code == "limit_reached"
    assert duel.summon_refusal("STE", chess.BLACK).message == "Black is done summoning"


def test_a_formula_with_no_square_says_why():
    full = Duel(make_setup(summon_ranks=[2])).summon_refusal("STE")
    checked = play(drawn(SEVENTH, make_setup()), "e1e2 b8e8").summon_refusal("STE")

    assert (full.code, full.message) == ("occupied", "The Steed has no empty square on rank 2")
    assert checked.code == "wizard_attacked"
    assert checked.message.startswith("The Steed has no legal square. ")


def test_perft_of_nothing_is_one_and_of_less_is_an_error():
    assert Duel(make_setup()).perft(0) == 1
    with pytest.raises(ValueError, match="negative"):
        Duel(make_setup()).perft(-1)
