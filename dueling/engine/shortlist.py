"""Cutting a huge grimoire down, since valuing every formula would outlast any search."""

from dataclasses import replace

import chess

from dueling import rules

# For each side, of those that are not in play. A movement takes time for each of its terms.
MOST_FORMULAS, MOST_TERMS = 40, 160


def shortlisted(duel: rules.Duel) -> rules.Duel:
    """The same duel with fewer formulas in hand. Whatever is legal in it is legal in `duel`."""
    white, black = (_shortlisted(duel, color) for color in (chess.WHITE, chess.BLACK))
    setup = replace(duel.setup, white=white, black=black)
    return duel if setup == duel.setup else rules.Duel(setup, duel.position, duel.earlier)


def _shortlisted(duel: rules.Duel, color: chess.Color) -> rules.Duelist:
    duelist, position = duel.setup.duelist(color), duel.position
    on_board = (piece.kind for piece in position.pieces.values() if piece.color == color)
    in_play = {*on_board, *position.cast[color]}
    grimoire = {code: each for code, each in duelist.grimoire.items() if code in in_play}
    left = duel.pool_left(color)
    rest = [each for code, each in duelist.grimoire.items() if code not in in_play]
    # Of those that can be cast, the cheapest, to block with, and then the dearest first.
    rest.sort(key=lambda x: (x.code in duelist.banned, x.cost > left or not x.limit, -x.cost))
    castable = [x for x in rest if x.code not in duelist.banned and x.cost <= left and x.limit]
    terms = 0
    for formula in list(dict.fromkeys([*castable[-1:], *rest]))[:MOST_FORMULAS]:
        if (terms := terms + len(formula.movement.terms)) <= MOST_TERMS:
            grimoire[formula.code] = formula
    return rules.Duelist(duelist.pool, grimoire, duelist.banned.intersection(grimoire))
