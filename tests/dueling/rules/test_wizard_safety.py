"""Checks that the logic of orthodox chess gets wrong."""

import chess

from tests.dueling.rules.boards import drawn, legal, make_setup, names, refused

BACK_RANK = """
    .   .   .   .   w   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   P   P
    .   .   .   .   gar .   .   W
"""


def test_it_is_not_mate_while_a_summon_can_block():
    duel = drawn(BACK_RANK, make_setup(pool=2, banned=["LOC"]))

    assert (duel.status, legal(duel)) == ("playing", ["CAT@f1", "CAT@g1"])


def test_it_is_mate_when_no_summon_is_affordable():
    duel = drawn(BACK_RANK, make_setup(pool=1))

    assert (duel.status, duel.winner, names(duel.checkers())) == ("checkmate", chess.BLACK, "e1")


def test_a_screen_may_take_the_hopper_that_checks_over_it():
    duel = drawn("""
        w   .   .   .   sal .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   GAR .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   W   .   .   .
    """)

    assert duel.is_check()
    # It may leave the file or take the hopper, but anywhere else on the file it still screens.
    assert names(duel.moves_from(chess.E4)) == "a4 b4 c4 d4 f4 g4 h4 e8"


def test_one_block_answers_a_rider_and_the_hopper_behind_it():
    duel = drawn("""
        w   .   .   .   .   .   .   sal
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   gar
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   gar .
        .   GAR .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   W
    """)

    assert names(duel.checkers()) == "h6 h8"
    assert (duel.status, legal(duel)) == ("playing", ["b3h3"])


def test_nothing_may_become_the_screen_of_an_enemy_hopper():
    duel = drawn(
        """
        .   .   .   .   w   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   GAR .   .   .   .   .
        sal .   .   .   W   .   .   .
        """,
        make_setup(),
    )

    assert refused(duel, "c2c1") == (
        "wizard_attacked",
        "That would leave White's wizard on e1 attacked by the Salamander on a1",
        "c2 e1 a1",
    )
    assert refused(duel, "STE@b1") == (
        "wizard_attacked",
        "Summoning the Steed on b1 would leave White's wizard on e1 attacked by the "
        "Salamander on a1",
        "b1 e1 a1",
    )
    assert "e1d1" in legal(duel)  # the wizard is no screen for itself


def test_leaping_riders_and_lame_leapers_pin():
    duel = drawn("""
        .   .   .   .   w   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   nmr .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   STE .   hou .   .
        .   .   .   .   .   GAR .   .
        .   .   .   .   W   .   .   .
    """)

    assert names(duel.moves_from(chess.D3)) == "c5"
    assert names(duel.moves_from(chess.F2)) == "f3"


def test_en_passant_may_not_clear_two_pieces_off_the_wizards_rank():
    duel = drawn(
        """
        .   .   .   .   w   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        W   .   P   p   .   .   .   gar
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        """,
        en_passant="d6",
    )

    assert names(duel.moves_from(chess.C5)) == "c6"
    assert refused(duel, "c5d6")[0] == "wizard_attacked"


def test_only_a_pawn_takes_en_passant_and_it_may_so_end_a_check():
    duel = drawn(
        """
        .   .   .   .   w   .   .   .
        .   .   .   .   .   .   .   .
        GAR .   .   .   .   .   .   .
        .   .   P   p   .   .   .   .
        .   .   .   .   W   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        .   .   .   .   .   .   .   .
        """,
        en_passant="d6",
    )

    assert refused(duel, "a6d6")[0] == "wizard_attacked"
    assert duel.describe(duel.parse_action("c5d6")) == (
        "White's pawn on c5 takes the pawn on d5 en passant, landing on d6"
    )
    duel.push_text("c5d6")
    assert chess.D5 not in duel.position.pieces
