"""Duels for tests, with boards drawn as text."""

import dataclasses

import chess
import pytest

from dueling.rules import TRADITIONS, Duel, Duelist, Formula, Movement, Position, Refusal, Setup

GRIMOIRE = {
    code: Formula(code, Movement.parse(movement), cost, limit, name)
    for name, code, movement, cost, limit in [
        ("Steed", "STE", "N", 5, 2),
        ("Gargoyle", "GAR", "R", 10, 2),
        ("Locust", "LOC", "gQ", 2, 2),
        ("Blink Cat", "CAT", "(4,0)mR2", 2, 2),
        ("Hound", "HOU", "nN", 3, 2),
        ("Salamander", "SAL", "mRcpR", 4, 2),
        ("Nightmare", "NMR", "NN", 10, 1),
        ("Dragon", "DRA", "Q", 18, 1),
    ]
}


def make_setup(
    tradition="running", *, pool=30, grimoire=GRIMOIRE, banned=(), max_summons=9, **house_rules
):
    duelist = Duelist(pool, grimoire, frozenset(banned))
    rules = dataclasses.replace(TRADITIONS[tradition], **house_rules)
    return Setup(rules, duelist, duelist, max_summons)


def read_board(drawing):
    """Reads eight ranks of `.`, `W` (wizard), `P` (pawn) and codes, with White in capitals."""
    rows = [line.split() for line in drawing.strip().splitlines()]
    assert [len(row) for row in rows] == [8] * 8
    kinds = {"W": "wizard", "P": "pawn"}
    return {
        f"{file}{rank}": ("white " if cell.isupper() else "black ")
        + kinds.get(cell.upper(), cell.upper())
        for rank, row in zip("87654321", rows, strict=True)
        for file, cell in zip("abcdefgh", row, strict=True)
        if cell != "."
    }


def drawn(drawing, setup=None, **position):
    """Returns a duel on a drawn board. Unless `setup` says otherwise, nobody can summon."""
    data = {"pieces": read_board(drawing), **position}
    return Duel(setup or make_setup(pool=0), Position.from_json(data))


def play(duel, actions):
    for text in actions.split():
        duel.push_text(text)
    return duel


def legal(duel):
    return sorted(map(str, duel.legal_actions()))


def names(squares):
    return " ".join(map(chess.square_name, squares))


def refused(duel, text):
    """Returns the code, sentence and squares of a refusal, which must change nothing."""
    before = duel.position, legal(duel)
    with pytest.raises(Refusal) as caught:
        duel.push_text(text)
    assert (duel.position, legal(duel)) == before
    return caught.value.code, caught.value.message, names(caught.value.squares)
