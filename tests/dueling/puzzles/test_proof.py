"""The prover, against a brute force that knows only `rules.Duel`."""

import random
from dataclasses import replace

import chess
import pytest

from dueling import rules
from dueling.engine.cursor import Cursor
from dueling.puzzles.finding.games import SelfPlayQuestion, best_puzzle
from dueling.puzzles.finding.problem import lift
from dueling.puzzles.finding.proof import OutOfEffort, Prover
from dueling.puzzles.stock import stock
from larp.campaign.formulas.starters import starter_cards
from tests.puzzles import MORPHY, back_rank

MOVEMENTS = {"GAR": "R", "SYL": "B", "STE": "N", "SAL": "mRcpR", "LOC": "gQ", "GRY": "FyafsF"}
MOVEMENTS["DRA"] = "Q"
FORMULAS = {
    code: rules.Formula(code, rules.Movement.parse(text), 5, 2) for code, text in MOVEMENTS.items()
}


def mates(duel, action, turns):
    duel.push(action)
    if duel.is_over or turns == 1:
        result = duel.status == "checkmate"
    else:
        result = all(loses(duel, reply, turns - 1) for reply in duel.legal_actions())
    duel.pop()
    return result


def loses(duel, reply, turns):
    duel.push(reply)
    result = any(mates(duel, action, turns) for action in duel.legal_actions())
    duel.pop()
    return result


def keys(duel, turns):
    return [str(action) for action in duel.legal_actions() if mates(duel, action, turns)]


def check_solution(duel, solution):
    for left, turn in zip(range(len(solution), 0, -1), solution, strict=True):
        assert keys(duel, left) == [turn["action"]]
        assert left == 1 or not keys(duel, left - 1)
        for wrong, escape in turn["escapes"].items():
            duel.push_text(wrong)
            reply = duel.parse_action(escape)
            assert reply in duel.legal_actions()
            assert left == 1 or not loses(duel, reply, left - 1)
            duel.pop()
        for action in filter(None, (turn["action"], turn["reply"])):
            duel.push_text(action)
    assert duel.status == "checkmate"


def duel_of(pieces, tradition="arcane", codes=("GAR", "SYL"), pools=(0, 0), **more):
    grimoire = {code: FORMULAS[code] for code in codes}
    way = rules.TRADITIONS.get(tradition, tradition)
    setup = rules.Setup(way, *(rules.Duelist(pool, grimoire) for pool in pools))
    return rules.Duel(setup, rules.Position.from_json({"pieces": pieces, **more}))


def prover(duel):
    return Prover(Cursor(duel.setup, duel.position, duel.earlier), 10**7)


def cornered(rng):
    """A few pieces about Black's wizard, with pawns about to promote and something to summon."""
    codes = [*rng.sample(sorted(FORMULAS), 2), "GAR"]
    near = [chess.square_name(s) for s in chess.SQUARES if s % 8 > 3 and s // 8 in (4, 5, 6)]
    kinds = ["white wizard", *(f"white {code}" for code in codes[1:]), "white pawn", "black pawn"]
    pieces = dict(zip(rng.sample(near, len(kinds)), kinds, strict=True))
    pieces |= {rng.choice(["g8", "h8"]): "black wizard", "a2": "black pawn"}
    tradition = rng.choice(["arcane", "running"])
    return duel_of(pieces, tradition, codes, (10, rng.choice([0, 5])))


def test_it_agrees_with_brute_force_on_random_positions():
    rng, verdicts, solutions = random.Random(1), [], []
    while len(verdicts) < 2 * 40:
        try:
            duel = cornered(rng)
        except rules.Refusal:
            continue
        for turns in (1, 2):
            expected = keys(duel, turns)
            verdicts.append(bool(expected))
            assert prover(duel).can_mate(turns) == bool(expected), duel.position
            solution = prover(duel).solution(turns)
            assert turns > 1 or bool(solution) == (len(expected) == 1), duel.position
            if solution:
                solutions.append(len(solution))
                check_solution(rules.Duel(duel.setup, duel.position), solution)
    assert set(verdicts) == {True, False}
    assert set(solutions) == {1, 2}


def test_a_mate_in_three_agrees_with_brute_force():
    pieces = {"h6": "white wizard", "g6": "white GAR", "h8": "black wizard", "e6": "black pawn"}
    duel = duel_of(pieces)
    check_solution(duel, prover(duel).solution(3))


def test_the_defenders_summons_and_promotions_are_counted():
    assert prover(duel_of(back_rank("GAR"), "running")).can_mate(1)
    assert not prover(duel_of(back_rank("GAR"), "running", pools=(0, 5))).can_mate(1)

    pieces = {"f6": "white wizard", "g4": "white GAR", "h8": "black wizard", "e2": "black pawn"}
    unpromoted = replace(rules.TRADITIONS["arcane"], promotion="none")
    assert prover(duel_of(pieces, unpromoted)).can_mate(2)
    assert not prover(duel_of(pieces)).can_mate(2)


def test_two_promotions_that_both_mate_are_two_solutions():
    pieces = back_rank("GAR") | {"a7": "white pawn"}
    del pieces["a1"]
    assert prover(duel_of(pieces, codes=["GAR", "SYL"])).solution(1)[0]["action"] == "a7a8=GAR"
    assert prover(duel_of(pieces, codes=["GAR", "DRA"])).solution(1) is None


def test_a_draw_that_comes_first_is_no_mate():
    assert prover(duel_of(MORPHY)).can_mate(2)
    assert not prover(duel_of(MORPHY, quiet_plies=98)).can_mate(2)

    # The position after the only key has stood twice already.
    duel = duel_of(MORPHY)
    duel.push_text("a1a6")
    again = rules.Duel(duel.setup, replace(duel.earlier[0], quiet_plies=8), [duel.position] * 2)
    assert (prover(again).can_mate(2), keys(again, 2)) == (False, [])


def test_a_stalemate_that_wins_spoils_a_puzzle():
    pieces = {"f7": "white wizard", "g5": "white GAR", "h8": "black wizard"}
    assert prover(duel_of(pieces)).solution(1)[0]["action"] == "g5h5"
    harsh = replace(rules.TRADITIONS["arcane"], stalemate="loss")
    assert prover(duel_of(pieces, harsh)).solution(1) is None


def test_it_stops_when_its_effort_is_spent_and_leaves_the_position_as_it_was():
    duel = duel_of(MORPHY)
    cursor = Cursor(duel.setup, duel.position)
    with pytest.raises(OutOfEffort):
        Prover(cursor, 10).solution(2)
    assert cursor.state.snapshot() == duel.position


def test_a_puzzle_takes_nothing_from_a_hand_that_was_not_shown():
    pieces = back_rank("GAR") | dict.fromkeys(("b7", "c7", "d7", "e7"), "black pawn")
    found = [
        best_puzzle(duel.setup, [duel.position])
        for codes in (["GAR"], ["GAR", "SAL", "GRY"])
        for duel in [duel_of(pieces, "running", codes)]
    ]
    assert found[0] == found[1]
    assert found[0].needs == {"GAR": {"movement": "R"}}


def test_prices_are_needed_only_where_a_side_can_summon():
    duel = duel_of(back_rank("GAR"), "running", pools=(5, 7))
    problem, formulas = lift(duel.setup, [duel.position], 0)
    assert problem.needs(formulas) == {"GAR": {"movement": "R", "cost": 5, "limit": 2}}
    lifted = rules.Duel(problem.setup(formulas), problem.position)
    assert [lifted.pool_left(color) for color in chess.COLORS] == [0, 7]


def test_a_huge_lead_makes_no_puzzle():
    duel = duel_of(back_rank("GAR") | {"h2": "white GAR", "h3": "white SYL", "h4": "white SYL"})
    assert prover(duel).solution(1)
    assert best_puzzle(duel.setup, [duel.position]) is None


def test_self_play_finds_a_sound_puzzle():
    formulas = tuple(FORMULAS[code] for code in ("GAR", "SYL", "STE", "SAL"))
    questions = (SelfPlayQuestion(rules.TRADITIONS["running"], formulas, n, 1) for n in range(200))
    found = next(f for f in (q.answer() for q in questions) if f and len(f.solution) < 3)
    setup = found.problem.setup({code: FORMULAS[code] for code in found.needs})
    check_solution(rules.Duel(setup, found.problem.position), found.solution)


def test_the_stock_holds_for_todays_starters_and_rules():
    cards = {card["code"]: card for card in starter_cards() if card["rarity"] == "common"}
    for puzzle in stock():
        formulas = {code: rules.Formula.from_json(code, cards[code]) for code in puzzle.needs}
        assert puzzle.needs == {code: {"movement": cards[code]["movement"]} for code in formulas}
        duel = rules.Duel(puzzle.posed.setup(formulas), puzzle.posed.position)
        # The prover's choice among equal replies may change, so its line is not compared.
        for turn in range(puzzle.mate_in):
            proved = prover(duel).solution(puzzle.mate_in - turn)
            assert proved[0]["action"] == puzzle.solution[turn]["action"]
            for action in puzzle.line[2 * turn : 2 * turn + 2]:
                duel.push_text(action)
        assert duel.status == "checkmate"
    assert {puzzle.mate_in for puzzle in stock()} == {1, 2, 3}
