import pickle

import chess
import pytest

from dueling.rules import Duel, Duelist, Move, Refusal, Setup, Summon
from tests.dueling.rules.boards import GRIMOIRE, drawn, make_setup, play, refused

MIDGAME = """
    gar .   .   .   w   .   .   .
    .   P   .   .   .   .   .   p
    .   .   p   .   .   .   .   .
    .   .   .   .   .   .   .   p
    p   .   p   .   .   .   p   .
    .   .   .   .   .   .   P   .
    GAR .   LOC .   .   P   HOU SAL
    .   .   .   .   W   .   .   .
"""


@pytest.mark.parametrize(
    ("text", "code", "message", "squares"),
    [
        ("d4d5", "no_piece", "There is no piece on d4", "d4"),
        ("h7h6", "not_yours", "The pawn on h7 is Black's, and it is White's turn", "h7"),
        ("e1e1", "own_piece", "The wizard on e1 cannot move to its own square", "e1"),
        ("e1f2", "own_piece", "The wizard on e1 cannot take its own side's pawn on f2", "e1 f2"),
        ("e1g1", "cannot_reach", "The wizard on e1 has no move that reaches g1", "e1 g1"),
        ("g3g5", "cannot_reach", "The pawn on g3 has no move that reaches g5", "g3 g5"),
        ("a2a8", "blocked", "The Gargoyle on a2 is blocked by the pawn on a4", "a2 a4"),
        ("g2f4", "blocked", "The Hound on g2 is blocked by the pawn on g3", "g2 g3"),
        ("c2c6", "blocked", "The Locust on c2 must land just behind the pawn on c4", "c2 c4"),
        (
            "c2c7",
            "blocked",
            "The Locust on c2 hops only one piece, but the pawn on c4 and the pawn on c6 "
            "are in its way",
            "c2 c4 c6",
        ),
        ("h2h6", "blocked", "The Salamander on h2 is blocked by the pawn on h5", "h2 h5"),
        (
            "h2h5",
            "needs_screen",
            "The Salamander on h2 needs a piece to hop over on its way to h5",
            "h2 h5",
        ),
        (
            "g3g4",
            "move_only",
            "The pawn on g3 moves that way but does not capture, so cannot take the pawn on g4",
            "g3 g4",
        ),
        (
            "f2e3",
            "capture_only",
            "The pawn on f2 goes that way only to capture, and e3 is empty",
            "f2 e3",
        ),
        (
            "b7b8",
            "promotion_needed",
            "The pawn on b7 must become a formula on b8: name one, as in b7b8=CODE",
            "b7 b8",
        ),
        ("f2f3=DRA", "bad_promotion", "The pawn on f2 is not promoted by moving to f3", "f2 f3"),
        (
            "b7a8=ZZZ",
            "bad_promotion",
            'The pawn on b7 cannot become "ZZZ", which is not in White\'s grimoire',
            "b7 a8",
        ),
        (
            "b7b8=NMR",
            "bad_promotion",
            "The pawn on b7 cannot become the Nightmare, which is banned in this duel",
            "b7 b8",
        ),
        ("done", "wrong_phase", "This duel has no muster to end: move or summon", ""),
        ("ZZZ@e1", "unknown_formula", '"ZZZ" is not in White\'s grimoire', ""),
        ("NMR@e1", "banned", "The Nightmare is banned in this duel", ""),
        ("DRA@e4", "cannot_afford", "The Dragon costs 18, and White has 11 left", ""),
        (
            "STE@a2",
            "outside_zone",
            "The Steed cannot be summoned on a2: it goes on rank 1",
            "a2",
        ),
        ("STE@e1", "occupied", "The wizard on e1 is in the way of the Steed", "e1"),
    ],
)
def test_in_play(text, code, message, squares):
    duel = drawn(MIDGAME, make_setup(banned=["NMR"]))

    assert refused(duel, text) == (code, message, squares)


@pytest.mark.parametrize(
    ("actions", "code", "message", "squares"),
    [
        ("a1a2", "wrong_phase", "No piece moves until both sides are done summoning", ""),
        ("done done STE@a2", "wrong_phase", "The muster is over: move a piece", ""),
        (
            "CAT@a2 done CAT@b2 LOC@c2 CAT@d2",
            "cap_reached",
            "White has reached this duel's cap of 3 summons a side",
            "",
        ),
        (
            "DRA@a2 done DRA@b2",
            "limit_reached",
            "White has reached the Dragon's limit of 1 a side",
            "",
        ),
        (
            "done STE@a6",
            "outside_zone",
            "The Steed cannot be summoned on a6: it goes on rank 7 "
            "while it has a legal square there",
            "a6",
        ),
        (
            "GAR@e2",
            "gives_check",
            "Summoning the Gargoyle on e2 would leave Black's wizard on e8 attacked by the "
            "Gargoyle on e2, which the muster forbids",
            "e2 e8",
        ),
        (
            "GAR@a2 done done a2e2",
            "salute",
            "The Gargoyle on a2 may not give check, because White's first move is a salute",
            "a2 e2 e8",
        ),
        (
            "GAR@a2 GAR@a7 done done h1h2 a7a2",
            "salute",
            "The Gargoyle on a7 may not take the Gargoyle on a2, because Black's first move "
            "is a salute",
            "a7 a2",
        ),
    ],
)
def test_around_the_muster(actions, code, message, squares):
    before, _, last = actions.rpartition(" ")
    duel = play(Duel(make_setup("arcane", max_summons=3)), before)

    assert refused(duel, last) == (code, message, squares)


@pytest.mark.parametrize("text", ["DRA@a1", "dragon@a1", "b7b8=DRA", "b7b8=dragon", "b7b8"])
def test_a_refusal_is_the_same_whatever_the_opponent_knows(text):
    without_dragon = Duelist(30, {code: GRIMOIRE[code] for code in GRIMOIRE if code != "DRA"})
    tradition = make_setup().tradition

    first, second = (
        refused(drawn(MIDGAME, Setup(tradition, without_dragon, opponent)), text)
        for opponent in (without_dragon, Duelist(30, GRIMOIRE))
    )

    assert first == second
    assert not any(word in first[1] for word in ("Dragon", "Steed", "STE", "Nightmare", "NMR"))


@pytest.mark.parametrize("action", [Move(-1, 0), Move(chess.E2, 64), Summon("STE", 99)])
def test_a_square_off_the_board_is_malformed(action):
    with pytest.raises(Refusal) as caught:
        Duel(make_setup()).push(action)

    assert caught.value.code == "malformed"


def test_a_refusal_survives_the_trip_to_another_process():
    refusal = pickle.loads(pickle.dumps(Refusal("blocked", "No", [chess.A2])))

    assert (refusal.code, str(refusal), refusal.squares) == ("blocked", "No", (chess.A2,))
