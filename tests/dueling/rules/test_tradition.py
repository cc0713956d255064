import chess
import pytest

from dueling.rules import TRADITIONS, Duel, Duelist, Formula, Movement, Piece, Tradition
from tests.dueling.rules.boards import GRIMOIRE, drawn, legal, make_setup, names, play, refused

ARCANE = TRADITIONS["arcane"].to_json()
WIZARDS = {"a1": "white wizard", "h8": "black wizard"}
SEVENTH = """
    .   .   .   .   .   .   .   .
    P   .   .   .   .   .   .   w
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   STE .   .   W   .   .   .
"""


def test_base_pools_are_data_and_are_not_added_twice():
    assert {name: each.base_pool for name, each in TRADITIONS.items()} == {
        "arcane": 0,
        "running": 10,
    }
    assert Duel(make_setup("running", pool=12)).pool_left(chess.WHITE) == 12


def test_pawns_step_two_from_wherever_they_start():
    start = Tradition.from_json(ARCANE | {"start": WIZARDS | {"c3": "white pawn"}}).start
    duel = Duel(make_setup(start=start))

    assert names(duel.moves_from(chess.C3)) == "c4 c5"
    assert names(play(duel, "c3c4 h8h7").moves_from(chess.C4)) == "c5"


def test_no_double_step():
    assert refused(Duel(make_setup(double_step=False)), "e2e4")[0] == "cannot_reach"


def test_the_lower_of_the_two_caps_applies():
    duel = play(Duel(make_setup(cap=1, max_summons=5)), "CAT@a1 CAT@a8")

    assert refused(duel, "CAT@b1")[0] == "cap_reached"


def test_summon_ranks_are_counted_from_each_seat():
    duel = play(Duel(make_setup(summon_ranks=[3, 4])), "STE@a4")

    assert {text[-1] for text in legal(duel) if "@" in text} == {"6", "5"}


def test_a_running_summon_is_bound_by_a_salute():
    duel = Duel(make_setup(summon_ranks=[6], salute=True))

    assert refused(duel, "STE@d6")[0] == "gives_check"
    assert play(duel, "STE@a6 h7h6 STE@d6").is_check()


@pytest.mark.parametrize(
    ("promotion", "moves"),
    [
        ("grimoire", [f"a7a8={code}" for code in sorted(GRIMOIRE) if code != "DRA"]),
        ("cast", ["a7a8=STE"]),
        ("none", ["a7a8"]),
    ],
)
def test_promotion(promotion, moves):
    duel = drawn(SEVENTH, make_setup(promotion=promotion, banned=["DRA"]))

    assert [text for text in legal(duel) if text.startswith("a7")] == moves


def test_a_pawn_that_is_not_promoted_stays_where_it_is():
    duel = play(drawn(SEVENTH, make_setup(promotion="none")), "a7a8 h7h6")

    assert duel.position.pieces[chess.A8] == Piece(chess.WHITE, "pawn")
    assert Duel(duel.setup, duel.position).moves_from(chess.A8) == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": " "}, "name: a tradition needs a name"),
        ({"cap": 10}, "cap: expected a whole number from 0 to 9, found 10"),
        ({"salute": 1}, "salute: expected true or false, found 1"),
        ({"summoning": "later"}, 'summoning: expected "muster" or "play", found "later"'),
        ({"summon_ranks": []}, "summon_ranks: summons need at least one rank"),
        ({"overflow_ranks": [0]}, "overflow_ranks: expected a whole number from 1 to 8"),
        ({"castling": True}, '"castling" is not one of the fields'),
        ({"start": {"e1": "white wizard"}}, "start: Black needs exactly one wizard"),
        ({"start": WIZARDS | {"b1": "white STE"}}, "only a wizard and pawns"),
        ({"start": WIZARDS | {"b1": "black pawn"}}, "starts on its far rank"),
        ({"start": WIZARDS | {"b2": "black pawn"}}, "White's wizard starts under attack"),
    ],
)
def test_an_unplayable_tradition_is_refused(change, message):
    with pytest.raises(ValueError, match=message):
        Tradition.from_json(ARCANE | change)


def test_a_setup_is_frozen_against_later_errata():
    grimoire = dict(GRIMOIRE)
    duelist = Duelist(20, grimoire)

    grimoire["STE"] = Formula("STE", Movement.parse("Q"), 1, 1)

    assert duelist.grimoire == GRIMOIRE


def test_a_formula_must_be_filed_under_its_code():
    with pytest.raises(ValueError, match="STE is filed under GAR"):
        Duelist(20, {"GAR": GRIMOIRE["STE"]})
