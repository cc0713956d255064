"""The duel as one side may know it. Nothing else in the engine reads the true setup."""

import itertools
import string
from collections.abc import Collection
from dataclasses import replace

import chess

from dueling import rules

# What an unseen grimoire is taken to hold: something cheap to block with, and a fair promotion.
_BLOCKER, _PROMOTION = rules.Movement.parse("W"), rules.Movement.parse("R")


def as_known(duel: rules.Duel, known: Collection[str], *, is_wary: bool = True) -> rules.Setup:
    """The setup for the side to act. One who is not wary expects no unseen summon."""
    other, position = not duel.to_act, duel.position
    on_board = {piece.kind for piece in position.pieces.values() if piece.color == other}
    seen = {*known, *on_board, *position.cast[other]}
    true = duel.setup.duelist(other)
    grimoire = {code: formula for code, formula in true.grimoire.items() if code in seen}
    # The rules cap a grimoire's size, and what is not in play can be spared.
    for code in [c for c in grimoire if c not in on_board and c not in position.cast[other]][100:]:
        del grimoire[code]
    banned = true.banned.intersection(grimoire)
    codes = ("".join(each) for each in itertools.product(string.ascii_uppercase, repeat=4))
    free = (code for code in codes if code not in grimoire)
    for movement, cost, limit in ((_BLOCKER, 2, 9 * is_wary), (_PROMOTION, 10, 0)):
        code = next(free)
        grimoire[code] = rules.Formula(code, movement, cost, limit)
    masked = rules.Duelist(true.pool, grimoire, banned)
    if other == chess.WHITE:
        return replace(duel.setup, white=masked)
    return replace(duel.setup, black=masked)
