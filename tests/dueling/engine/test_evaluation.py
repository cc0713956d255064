import itertools
import random

import chess
import pytest

from dueling import rules
from dueling.engine.candidates import Candidates
from dueling.engine.cursor import Cursor
from dueling.engine.evaluation import Evaluator
from dueling.engine.levels import Skill
from dueling.engine.player import act
from dueling.engine.search import Search
from dueling.rules.state import DuelState
from tests.dueling.engine.test_engine import BENDING, STARTERS, duel_at, wander


def score(duel):
    return Evaluator(DuelState(duel.setup, duel.position)).judge()[0]


def positions():
    for seed in range(8):
        for ply, duel in enumerate(wander(seed, 120, STARTERS if seed < 6 else BENDING)):
            if not (duel.position.muster or duel.position.salute or duel.is_check() or ply % 4):
                yield duel


def test_the_score_is_the_same_from_the_other_seat():
    for duel in positions():
        setup, position = duel.setup, duel.position
        turned = rules.Position(
            {
                63 - at: rules.Piece(not color, kind)
                for at, (color, kind) in position.pieces.items()
            },
            not position.to_act,
            cast={not color: cast for color, cast in position.cast.items()},
        )
        swapped = rules.Setup(setup.tradition, setup.black, setup.white)
        assert Evaluator(DuelState(swapped, turned)).judge()[0] == pytest.approx(score(duel), abs=1)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (("wizard@a1 pawn@h6", "wizard@a8"), ("wizard@a1 pawn@h6", "wizard@h8")),
        (("wizard@e1 pawn@a2 pawn@b2", "wizard@e8"), ("wizard@e1 pawn@a2 pawn@a3", "wizard@e8")),
        (("wizard@a1 pawn@a2 STE@d4", "wizard@e8"), ("wizard@a1 pawn@a2 STE@h1", "wizard@e8")),
        (("wizard@a1 pawn@e4", "wizard@e8"), ("wizard@a1 STE@e4", "wizard@e8")),
    ],
    ids=["a pawn out of reach", "pawns abreast", "a leaper in the centre", "enough to mate with"],
)
def test_it_prefers_what_a_chess_player_would(better, worse):
    assert score(duel_at(*better)) > score(duel_at(*worse))


def test_the_quick_captures_are_legal_but_for_pins_and_include_every_free_piece():
    free = 0
    for duel in positions():
        state = DuelState(duel.setup, duel.position)
        evaluator, legal = Evaluator(state), duel.legal_actions()
        own, other = evaluator.forces()
        quick = [move for _, _, move in Candidates(state, evaluator).captures(own, other)]
        for move in quick:
            with state.after(move):
                assert move in legal or state.board.checkers(duel.to_act)
        for move in legal:
            is_capture = isinstance(move, rules.Move) and move.to_square in duel.position.pieces
            if is_capture and not other.attacks & chess.BB_SQUARES[move.to_square]:
                assert any(str(each)[:4] == str(move)[:4] for each in quick)
                free += 1
    assert free > 50


def test_a_search_leaves_the_position_as_it_was():
    for duel in itertools.islice(positions(), 0, None, 12):
        cursor = Cursor(duel.setup, duel.position)
        key = cursor.key
        Search(cursor, Skill(depth=4, noise=0)).best(random.Random(0))
        assert (cursor.state.snapshot(), cursor.key) == (duel.position, key)


@pytest.mark.parametrize("army", ["GAR@a2", "DRA@b2", "pawn@c1 pawn@d1"])
def test_it_mates_a_bare_wizard(army):
    duel, rng = duel_at(f"wizard@e1 {army}", "wizard@d5"), random.Random(0)
    while not duel.is_over:
        duel.push(act(duel, Skill(depth=30, noise=4, nodes=1500), rng, ["DRA"]))
    assert (duel.status, duel.winner) == ("checkmate", chess.WHITE)
