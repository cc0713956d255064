"""Lines that bend: where they go, and what they do to checks, pins and refusals."""

import chess
import pytest

from dueling.rules import Formula, Movement
from tests.dueling.rules.boards import drawn, legal, make_setup, names, play, refused

GRIMOIRE = {
    code: Formula(code, Movement.parse(movement), cost, 2, name)
    for name, code, movement, cost in [
        ("Gryphon", "GRY", "FyafsF", 9),
        ("Rose", "ROS", "qN", 9),
        ("Moa", "MOA", "afsF", 9),
        ("Elephant", "ELE", "nZ", 9),
        ("Scout", "SCO", "zB", 9),
        ("Eddy", "EDD", "qK", 9),
        ("Stair", "STA", "zR", 9),
        ("Wisp", "WIS", "W", 1),
    ]
}


def board(white, black, setup=None, **position):
    """Returns a duel from two lists such as "Wa1 Pb2 ROSd4". By default nobody can summon."""
    cells = {piece[-2:]: piece[:-2] for piece in white.split()}
    cells |= {piece[-2:]: piece[:-2].lower() for piece in black.split()}
    rows = (" ".join(cells.get(file + rank, ".") for file in "abcdefgh") for rank in "87654321")
    return drawn("\n".join(rows), setup or make_setup(pool=0, grimoire=GRIMOIRE), **position)


def moves(duel, square):
    return names(duel.moves_from(chess.parse_square(square)))


@pytest.mark.parametrize(
    ("white", "black", "move", "message", "squares"),
    [
        ("GRYb1 Pc2", "", "b1c6", "The Gryphon on b1 is blocked by the pawn on c2", "b1 c2"),
        ("GRYb1", "Pc4 Pc5", "b1c6", "The Gryphon on b1 is blocked by the pawn on c4", "b1 c4"),
        ("MOAb1 Pb2 Pc2", "", "b1c3", "The Moa on b1 is blocked by the pawn on c2", "b1 c2"),
        ("ELEb1", "Pc3", "b1d4", "The Elephant on b1 is blocked by the pawn on c3", "b1 c3"),
        # The path goes up and comes down again, so its first piece is not its lowest.
        ("EDDa2", "Pb3 Pd2", "a2d1", "The Eddy on a2 is blocked by the pawn on b3", "a2 b3"),
        (
            "SCOd1 Pc2",
            "Pe4",
            "d1d5",
            "The Scout on d1 is blocked by the pawn on c2 and, going another way, "
            "by the pawn on e4",
            "d1 c2 e4",
        ),
        ("SCOd1", "Pd3", "d1d5", "The Scout on d1 is blocked by the pawn on d3", "d1 d3"),
    ],
)
def test_a_refusal_names_the_first_piece_on_each_way(white, black, move, message, squares):
    assert refused(board(f"Wh1 {white}", f"Wh8 {black}"), move) == ("blocked", message, squares)


def test_a_line_ends_at_the_edge_and_does_not_come_back():
    duel = board("Wh1 SCOa1 Pb2", "Wh8")

    assert refused(duel, "a1a3")[0::2] == ("blocked", "a1 b2")


def test_a_piece_cannot_stop_where_it_only_passes():
    assert refused(board("Wh1 MOAb1", "Wh8"), "b1c2")[0] == "cannot_reach"


def test_a_crooked_rook_climbs_from_corner_to_corner():
    assert "a1h8" in legal(board("Wh1 STAa1", "Wa8"))


def test_a_circle_is_no_way_to_pass_and_two_ways_make_one_move():
    duel = board("Wa1 EDDd4", "Wh8")

    assert len(legal(duel)) == len(set(legal(duel)))
    assert "d4d4" not in legal(duel)
    assert refused(duel, "d4d4")[0] == "own_piece"


def test_a_piece_is_pinned_round_a_corner():
    # The Gryphon turns on d7, and runs down the file.
    assert moves(board("Wd1 WISd4", "Wh8 GRYc8"), "d4") == "d3 d5"
    assert moves(board("Wd1 WISd7", "Wh8 GRYc8"), "d7") == "d6"


def test_a_check_along_two_lines_is_blocked_only_where_they_meet():
    duel = board("Wd1 WISc3 WISf2", "Wh8 SCOd5")

    assert names(duel.checkers()) == "d5"
    assert (moves(duel, "c3"), moves(duel, "f2")) == ("d3", "")


def test_a_pinned_piece_cannot_leave_one_line_to_block_its_twin():
    duel = board("Wd1 SCOc2", "Wh8 SCOd5")

    assert duel.is_check()
    assert refused(duel, "c2e2")[0] == "wizard_attacked"
    assert moves(duel, "c2") == "d3 d5"


@pytest.mark.parametrize("move", ["b3b4", "c2c3"])
def test_leaving_either_way_round_discovers_check(move):
    duel = board("Wh1 ROSa1 Pb3 Pc2", "Wd4")

    assert chess.A1 in play(duel, move).checkers()


def test_en_passant_may_not_open_a_bent_line():
    duel = board("Wa5 Pd5", "Wh8 GRYh6 Pe7", to_act="black")

    assert refused(play(duel, "e7e5"), "d5e6")[0::2] == ("wizard_attacked", "d5 a5 h6")


def test_en_passant_may_block_a_bent_line():
    # The double step opens the staircase d8, d7, e7, e6, f6, f5, and the capture closes it.
    duel = play(board("Wf5 Pd5", "Wh8 STAd8 Pe7", to_act="black"), "e7e5")

    assert duel.is_check()
    assert moves(duel, "d5") == "e6"


def test_it_is_mate_unless_a_summon_can_block_the_corner():
    white, black = "Wa1 Pa2 Pb2", "Wh8 GRYg2"

    assert board(white, black).status == "checkmate"
    duel = board(white, black, make_setup(pool=1, grimoire=GRIMOIRE))
    assert legal(duel) == [f"WIS@{file}1" for file in "bcdef"]


def test_neither_the_muster_nor_the_salute_allows_a_bent_check():
    setup = make_setup("arcane", grimoire=GRIMOIRE)
    muster = board("We1", "We8", setup, muster=["white", "black"])
    salute = board("We1 GRYc2", "We8", setup, salute=["white"])

    assert refused(muster, "GRY@d2")[0] == "gives_check"
    assert "GRY@e2" in legal(muster)
    assert refused(salute, "c2d3")[0] == "salute"
