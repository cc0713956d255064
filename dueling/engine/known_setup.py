"""The duel as one side may know it. Nothing else in the engine reads the true setup."""

import itertools
import string
from collections.abc import Collection
from dataclasses import replace

import chess

from dueling import rules
from dueling.rules.duelist import MOST_FORMULAS

# Each is a movement, a cost and a limit. An unseen grimoire is feared to hold something cheap to
# block with, and a fair promotion. At the least, it holds something for a pawn to become.
_FEARED = (("W", 2, 9), ("R", 10, 0))
_LEAST = (("mfW", 0, 0),)


def as_known(duel: rules.Duel, known: Collection[str], *, is_wary: bool = True) -> rules.Setup:
    """The setup for the side to act. One who is not wary expects no unseen formula."""
    other, position = not duel.to_act, duel.position
    on_board = {piece.kind for piece in position.pieces.values() if piece.color == other}
    seen = {*known, *on_board, *position.cast[other]}
    true = duel.setup.duelist(other)
    grimoire = {code: formula for code, formula in true.grimoire.items() if code in seen}
    supposed = _FEARED if is_wary else _LEAST if true.banned.issuperset(grimoire) else ()
    # The rules cap a grimoire's size, and what is not in play can be spared.
    spare = [code for code in grimoire if code not in on_board and code not in position.cast[other]]
    while len(grimoire) + len(supposed) > MOST_FORMULAS and spare:
        del grimoire[spare.pop()]
    banned = true.banned.intersection(grimoire)
    codes = ("".join(each) for each in itertools.product(string.ascii_uppercase, repeat=4))
    free = (code for code in codes if code not in grimoire)
    for movement, cost, limit in supposed[: MOST_FORMULAS - len(grimoire)]:
        code = next(free)
        grimoire[code] = rules.Formula(code, rules.Movement.parse(movement), cost, limit)
    masked = rules.Duelist(true.pool, grimoire, banned)
    if other == chess.WHITE:
        return replace(duel.setup, white=masked)
    return replace(duel.setup, black=masked)
