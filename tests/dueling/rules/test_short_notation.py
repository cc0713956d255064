import dataclasses
import random
import re
from contextlib import suppress

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dueling.rules import Duel, Formula, Movement, Piece, Position, Refusal
from dueling.rules.chess_pieces import CHESS_PIECES, moves_as
from tests.dueling.rules.boards import GRIMOIRE, make_setup, play, refused
from tests.dueling.rules.chance import CODES, random_duel, random_rules, wander
from tests.fuzzing import examples


def grimoire(*rows):
    return {
        code: Formula(code, Movement.parse(movement), 1, 9, name) for code, movement, name in rows
    }


MORE = GRIMOIRE | grimoire(
    *[("SYL", "B", "Sylph"), ("BB", "W", "Bee"), ("QA", "F", "Queen Ant"), ("BE", "D", "Sheep")],
    *[("FOX", "A", "Boo!"), ("EP", "H", "Stee")],
)


def board(white, black="", formulas=MORE):
    """White is to move. Pieces are written `STE:b1`, and pawns by their squares."""
    pieces = {chess.H1: Piece(chess.WHITE, "wizard"), chess.H5: Piece(chess.BLACK, "wizard")}
    for color, text in ((chess.WHITE, white), (chess.BLACK, black)):
        for kind, _, square in (each.rpartition(":") for each in text.split()):
            pieces[chess.parse_square(square)] = Piece(color, kind or "pawn")
    return Duel(make_setup(grimoire=formulas, pool=99), Position(pieces))


@pytest.mark.parametrize(
    ("white", "black", "spellings", "action"),
    [
        ("e2", "", "e4|E4|Pe4|pawn e4|\u2659e4|e4!?|e4 $1|e4 (=)|e2\u2013e4+|e2:e4", "e2e4"),
        ("e4", "d5", "exd5|ed5|e x d5|EXD5|xd5|e:d5|exd5 e.p.|exd5ep", "e4d5"),
        ("", "", "Kg2|kg2|\u2654g2|\u265a\ufe0fg2|wizard g2|King h1-g2", "h1g2"),
        ("STE:g1", "f3", "Nf3|nf3|Nxf3#|STEf3|stexf3|Steed f3|knight f3|Ng1-f3|N1f3", "g1f3"),
        ("STE:g1 STE:d2", "", "Ngf3|STEgf3|STE1f3|steed g f3|STEg1f3|Ng1xf3", "g1f3"),
        ("STE:g1 STE:d2", "GAR:a1", "Nf3|STEf3", "d2f3"),
        ("CAT:a1", "", "Blink Cat a5|CATa5|blinkcata5", "a1a5"),
        ("a7", "", "a8=DRA|a8DRA|a8=Q|a8Q|a8q+|a7a8DRA|a7a8q|a8(Q)|a8/Q|a8+=DRA", "a7a8=DRA"),
        ("a7", "", "a8=dragon#|a8 Dragon|a8=\u2655|a8=queen", "a7a8=DRA"),
        ("b7", "", "b8b|b8=B|b7b8b", "b7b8=SYL"),
        ("a7", "", "a8=Sheep|a8sheep+|a8BE", "a7a8=BE"),
        ("a7", "", "a8=Boo!|a8=Boo!+|a8FOX", "a7a8=FOX"),
        ("a7", "", "a8EP|a8=ep!", "a7a8=EP"),
        ("a7", "", "a8QA|a8=Queen Ant", "a7a8=QA"),
        ("", "", "N@a1|\u2658@a1|STE@a1+|knight @ a1", "STE@a1"),
        ("b2 SYL:d2", "c3", "bxc3|bc3|b2c3|B2c3|B2xc3|B2C3", "b2c3"),
        ("b2 SYL:d2", "c3", "Bxc3|Bc3|\u2657xc3", "d2c3"),
        ("b2", "c3", "Bxc3|BXC3", "b2c3"),
        ("SYL:d2", "c3", "bxc3|BXC3|B2c3", "d2c3"),
        ("b2 SYL:d2 SYL:d4", "c3", "B2xc3", "d2c3"),
        ("BB:c2 SYL:b2", "", "BBc3|Bee c3", "c2c3"),
        ("BB:c2 SYL:b2", "", "Bbc3|Bc3", "b2c3"),
        ("BE:e2 SYL:d3", "", "BE4|Be4", "d3e4"),
        ("BE:e2 SYL:d3", "", "BEe4|bee4|sheep e4", "e2e4"),
        ("QA:b2 DRA:a1", "", "QAa3|Queen Ant a3", "b2a3"),
        ("QA:b2 DRA:a1", "", "Qa3|QA3|Qaa3|queen a3", "a1a3"),
        ("FOX:a1", "c3", "FOXc3|FOXxc3|foxc3", "a1c3"),
        ("STE:e1 EP:c3", "", "STEef3|Nf3", "e1f3"),
        ("STE:e1 EP:c3", "", "Stee f3", "c3f3"),
    ],
)
def test_each_spelling_means_the_one_action(white, black, spellings, action):
    duel = board(white, black)
    read = {text: str(duel.parse_action(text)) for text in spellings.split("|")}
    assert read == dict.fromkeys(read, action)


@pytest.mark.parametrize(
    ("white", "black", "text", "code", "words", "squares"),
    [
        ("e2", "", "e5", "cannot_reach", "No pawn can reach e5 from e2", "e2 e5"),
        ("e2", "", "d4", "no_piece", "White has none on the d-file", "d4"),
        ("e2 e5", "e3", "e4", "blocked", "on e2 is blocked by the pawn on e3", "e2 e3"),
        ("e4", "d5", "d5", "malformed", "with its file: exd5", "e4 d5"),
        ("e4", "", "exd5", "capture_only", "and d5 is empty", "e4 d5"),
        ("b2", "", "Bb4", "no_piece", "played as a bishop", "b4"),
        ("e2", "", "Ae4", "malformed", "is not an action", ""),
        ("e2", "", "1. e4 e5", "malformed", "one at a time, with no move number", ""),
        ("e2", "", "Kd2 Kd7", "malformed", "one at a time", ""),
        ("e2", "", "e4 e5", "no_piece", "two moves, give one at a time", "e4"),
        ("STE:g1", "", "Nxf3", "malformed", "on g1 has nothing to take on f3", "g1 f3"),
        ("STE:g1", "GAR:a1", "Nf3", "wizard_attacked", "by the Gargoyle on a1", "g1 h1 a1"),
        ("STE:g1", "", "Nb1c3", "no_piece", "no summon on b1", "c3"),
        ("STE:g1 STE:b1", "", "Ne5", "cannot_reach", "reach e5 from b1 or g1", "b1 g1 e5"),
        ("STE:g1 STE:b1 e2", "", "Ne2", "own_piece", "No Steed can take its own", "b1 g1 e2"),
        ("STE:g1 STE:c3", "", "Ne2", "malformed", "could be g1e2 or c3e2", "g1 c3 e2"),
        ("GAR:a1 GAR:b2 a3", "", "Ra5", "blocked", "on a1 is blocked by the pawn on a3", "a1 a3"),
        ("b2 SYL:d2", "c3", "BXC3", "malformed", "could be b2c3 or d2c3", "b2 d2 c3"),
        ("SYL:d2", "", "b2c3", "no_piece", "There is no piece on b2", "b2"),
        ("a7", "", "a8", "promotion_needed", "as in a7a8=CODE", "a7 a8"),
        ("b7 SYL:d7", "GAR:c8", "bxc8", "promotion_needed", "as in b7c8=CODE", "b7 c8"),
        ("a7", "", "a8=K", "bad_promotion", 'cannot become "K"', "a7 a8"),
        ("", "STE:b8", "ZZZgf3", "no_piece", 'White has no "ZZZ" on the g-file', "f3"),
        *(("", "", each, "malformed", "no castling", "") for each in ("O-O", "0-0", "o-o-o+")),
    ],
)
def test_a_refusal_says_why_the_likeliest_move_is_illegal(white, black, text, code, words, squares):
    said, message, lit = refused(board(white, black), text)
    assert (said, lit) == (code, squares)
    assert words in message


def test_a_letter_that_fits_two_formulas_or_none_is_refused():
    duel = board("a7", formulas=grimoire(("AA", "Q", ""), ("ZZ", "RB", "")))
    assert "could be a7a8=AA or a7a8=ZZ" in refused(duel, "a8=Q")[1]
    assert "could be AA@a1 or ZZ@a1" in refused(duel, "Q@a1")[1]
    assert refused(duel, "a8=N")[0] == "bad_promotion"
    assert refused(duel, "N@a1")[0] == "unknown_formula"


def test_short_notation_waits_its_turn_in_the_order_of_refusals():
    assert refused(Duel(make_setup("arcane")), "Nf3")[0] == "wrong_phase"
    over = play(Duel(make_setup()), "Kd1 Kd8 Ke1 Ke8 " * 2)
    assert refused(over, "e5")[0] == refused(over, "B@a1")[0] == "duel_over"


def test_a_letter_means_a_stand_in_too():
    duel = board("HOU:g1 STE:b1")
    assert refused(duel, "Bf3")[0] == "no_piece"
    assert str(duel.parse_action("Bf3", {"HOU": "bishop"})) == "g1f3"
    assert str(duel.parse_action("Nc3", {"STE": "rook"})) == "b1c3"


@pytest.mark.parametrize(
    ("piece", "movements"),
    [
        ("rook", "R WW W0 W7 mRcR vRsR RW RnD"),
        ("bishop", "B FF fBbB"),
        ("queen", "Q RB WWFF KQ"),
        ("knight", "N (1,2) (2,1) fhNbhN NnN"),
        (None, "K R6 mR RD RDD pR mRcpR nN NN fN BN gQ"),
    ],
)
def test_a_chess_piece_is_known_however_it_is_spelt(piece, movements):
    for movement in map(Movement.parse, movements.split()):
        found = [each for each in CHESS_PIECES if moves_as(movement, each)]
        assert found == ([piece] if piece else []), movement


@examples(25)
@given(st.integers(0, 2**32))
def test_whatever_is_written_reads_back_as_the_same_action(seed):
    rng = random.Random(seed)
    setup = random_rules(rng)[0]
    names = ["K", "B", "AAa", "BBBx", "b", "DD", "x", "e2", "a b", "ep", "AA+", "CCCC#"]
    for side in ("white", "black"):
        duelist = getattr(setup, side)
        named = {
            code: dataclasses.replace(duelist.grimoire[code], name=rng.choice(names))
            for code in CODES
        }
        setup = dataclasses.replace(setup, **{side: dataclasses.replace(duelist, grimoire=named)})
    for duel in wander(rng, random_duel(rng, setup), 5):
        for action in duel.legal_actions():
            assert duel.parse_action(duel.san(action)) == action


@examples(200)
@given(st.text("abBeExKNQ@=+-!$(/).p 1238\u2658", max_size=9))
def test_any_text_is_an_action_or_a_refusal(text):
    with suppress(Refusal):
        duel = board("a7 b2 SYL:e1 STE:b1", "a3")
        assert duel.push_text(text) == duel.pop()


@pytest.mark.parametrize("seed", range(4))
def test_games_of_chess_are_written_and_read_as_python_chess_does(seed):
    rng, game = random.Random(seed), chess.Board()
    game.set_castling_fen("-")
    kinds = {"K": "wizard", "P": "pawn"} | {letter: letter * 2 for letter in "QRBN"}
    pieces = {
        square: Piece(piece.color, kinds[piece.symbol().upper()])
        for square, piece in game.piece_map().items()
    }
    formulas = grimoire(*((letter * 2, letter, "") for letter in "QRBN"))
    duel = Duel(make_setup(grimoire=formulas, pool=0), Position(pieces))
    while not duel.is_over and game.ply() < 200:
        moves = sorted(game.legal_moves, key=chess.Move.uci)
        for move in rng.sample(moves, min(len(moves), 6)):
            action = duel.parse_action(game.san(move))
            assert re.sub("=.", "", str(action)).lower() == move.uci()
            assert re.sub(r"([QRBN])\1", r"\1", duel.san(action)) == game.san(move)
        game.push(move)
        duel.push(action)
