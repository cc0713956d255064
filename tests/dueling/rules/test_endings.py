import chess
import pytest

from dueling.rules import Duel
from tests.dueling.rules.boards import drawn, legal, make_setup, play, refused

SHUFFLE = "e1d1 e8d8 d1e1 d8e8"
BARE = """
    .   .   .   .   w   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   W   .   .   .
"""
CORNERED = """
    w   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   DRA .   .   .   .   .   .
    .   .   W   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   GAR
"""


def test_repetition_is_seen_with_summons_in_hand():
    duel = play(Duel(make_setup()), f"{SHUFFLE} {SHUFFLE}")

    assert (duel.status, duel.winner, legal(duel)) == ("repetition", None, [])
    assert refused(duel, "a2a3") == ("duel_over", "The duel has already ended by repetition", "")
    assert duel.perft(1) == Duel(duel.setup).perft(1)


def test_repetition_counts_from_the_start_of_play_whatever_the_salute():
    duel = play(Duel(make_setup("arcane")), "done done e1e2 e8e7 e2e1 e7e8")
    assert duel.status == "playing"

    assert play(duel, "e1e2 e8e7 e2e1 e7e8").status == "repetition"


def test_the_same_board_after_a_summon_is_a_new_position():
    duel = drawn(BARE.replace(".", "gar", 1), make_setup())

    play(duel, f"{SHUFFLE} STE@a1 a8a1 e1e2 a1a7 e2d1 a7a8 d1d2 e8f8 d2e1 f8e8")

    assert duel.position.pieces == drawn(BARE.replace(".", "gar", 1)).position.pieces
    assert play(duel, SHUFFLE).status == "playing"
    assert play(duel, SHUFFLE).status == "repetition"


@pytest.mark.parametrize(("pinner", "status"), [(".", "playing"), ("gar", "repetition")])
def test_en_passant_sets_a_position_apart_only_if_it_is_legal(pinner, status):
    duel = drawn(
        f"""
        .   .   .   .   w   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   {pinner} .   .   .
        .   .   .   p   P   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   W   .   .   .
        """,
        en_passant="d6",
    )
    stored = []
    for text in f"{SHUFFLE} {SHUFFLE}".split():
        stored.append(duel.position)
        duel.push_text(text)

    assert duel.status == status
    assert Duel(duel.setup, duel.position, stored).status == status


def test_a_take_back_uncounts_a_repetition():
    duel = play(Duel(make_setup()), SHUFFLE)
    for _ in range(3):
        duel.push(duel.pop())

    assert duel.status == "playing"


@pytest.mark.parametrize(
    ("setup", "status"),
    [
        (make_setup(pool=2), "playing"),
        (make_setup(pool=1), "bare_wizards"),
        (make_setup(max_summons=0), "bare_wizards"),
        (make_setup(pool=2, banned=["CAT", "LOC"]), "bare_wizards"),
        (make_setup("arcane"), "bare_wizards"),
    ],
)
def test_bare_wizards_draw_only_when_neither_can_summon(setup, status):
    duel = drawn(BARE, setup)

    assert duel.status == status
    assert duel.can_win_on_time(chess.BLACK) == (status == "playing")


@pytest.mark.parametrize(
    ("rule", "winner"), [("draw", None), ("loss", chess.WHITE), ("win", chess.BLACK)]
)
def test_the_tradition_decides_stalemate(rule, winner):
    duel = drawn(CORNERED, make_setup(pool=0, stalemate=rule), to_act="black")

    assert (duel.status, duel.winner) == ("stalemate", winner)


def test_a_summon_staves_off_stalemate():
    assert drawn(CORNERED, make_setup(), to_act="black").status == "playing"


@pytest.mark.parametrize(
    ("action", "status"),
    [
        ("b6h6", "fifty_moves"),
        ("h1h8", "checkmate"),
        ("h1h2", "stalemate"),
    ],
)
def test_mate_and_stalemate_come_before_the_hundredth_quiet_ply(action, status):
    assert play(drawn(CORNERED, quiet_plies=99), action).status == status


@pytest.mark.parametrize(
    ("actions", "plies"),
    [(SHUFFLE, 4), ("e1d1 a7a6", 0), ("e1d1 STE@a8", 0), ("STE@b1 d7d5 b1c3 e8d8 c3d5", 0)],
)
def test_pawn_moves_summons_and_captures_restart_the_count(actions, plies):
    assert play(Duel(make_setup()), actions).position.quiet_plies == plies
