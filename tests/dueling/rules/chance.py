"""Random setups, positions and games, each fixed by its generator's seed."""

import dataclasses
from contextlib import suppress

import chess

from dueling.rules import (
    TRADITIONS,
    Duel,
    Duelist,
    Formula,
    Movement,
    Piece,
    Position,
    Refusal,
    Setup,
)
from tests.dueling.rules.reference import Reference, random_movement

CODES = ["AA", "BBB", "CCCC", "DD"]


def random_rules(rng):
    """Returns a setup, in which a code means another piece to each side, and its reference."""
    terms = {color: {code: random_movement(rng) for code in CODES} for color in chess.COLORS}
    white, black = (_random_duelist(rng, terms[color]) for color in chess.COLORS)
    setup = Setup(_random_tradition(rng), white, black, rng.choice([2, 9, 9]))
    return setup, Reference(setup, terms)


def _random_duelist(rng, terms):
    grimoire = {
        code: Formula(
            code,
            Movement.parse("".join(term.text for term in terms[code])),
            cost=rng.randint(0, 6),
            limit=rng.randint(1, 4),
        )
        for code in CODES
    }
    return Duelist(rng.randint(0, 40), grimoire, frozenset(rng.sample(CODES, rng.randint(0, 1))))


def _random_tradition(rng):
    tradition = rng.choice(list(TRADITIONS.values()))
    if rng.random() < 0.5:
        return tradition
    return dataclasses.replace(
        tradition,
        summoning=rng.choice(["muster", "play"]),
        summon_ranks=rng.sample(range(1, 6), rng.randint(1, 2)),
        overflow_ranks=rng.sample(range(1, 6), rng.randint(0, 1)),
        cap=rng.randint(3, 9),
        salute=rng.random() < 0.5,
        double_step=rng.random() < 0.7,
        promotion=rng.choice(["grimoire", "cast", "none"]),
    )


def random_duel(rng, setup):
    """Returns a duel at its start or, more often, on a board strewn with pieces."""
    while rng.random() < 0.9:
        squares = rng.sample(chess.SQUARES, rng.randint(4, 26))
        pieces = {squares.pop(): Piece(color, "wizard") for color in chess.COLORS}
        for square in squares:
            kinds = CODES + ["pawn"] * 3 if 8 <= square < 56 else CODES
            pieces[square] = Piece(rng.choice(chess.COLORS), rng.choice(kinds))
        is_muster = setup.tradition.summoning == "muster" and rng.random() < 0.3
        position = Position(
            pieces,
            to_act=rng.choice(chess.COLORS),
            muster=chess.COLORS if is_muster else (),
            salute=chess.COLORS if setup.tradition.salute else (),
            cast={chess.WHITE: {}, chess.BLACK: {}},
        )
        with suppress(Refusal):
            return Duel(setup, position)
    return Duel(setup)


def wander(rng, duel, plies):
    """Plays at random, pausing at each position, the last included."""
    for _ in range(plies):
        yield duel
        if duel.is_over:
            return
        duel.push(rng.choice(sorted(duel.legal_actions(), key=str)))
    yield duel
