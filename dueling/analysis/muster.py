"""The muster, where no search helps: it is judged by the armies that are and could be cast."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import chess

from dueling import rules
from dueling.engine.levels import Skill
from dueling.engine.material import PAWN_VALUE, value_of
from dueling.engine.muster import choose_summon
from dueling.rules.piece import PAWN
from dueling.rules.state import DuelState
from dueling.rules.words import join

_PLAIN = Skill(depth=1, noise=0)
# In hundredths of a bone. docs/balance.md has the errors.
_DOUBT = 200


def muster_score(duel: rules.Duel, side: chess.Color) -> int:
    """For a side, supposing that each casts the best army left to it."""
    return _army_worth(duel, side) - _army_worth(duel, not side)


def uncast(duel: rules.Duel, color: chess.Color) -> list[rules.Summon]:
    """The summons that the engine would go on to cast for a side."""
    if color not in duel.position.muster:
        return []
    alone = replace(duel.position, to_act=color, muster=frozenset([color]))
    state, summons = DuelState(duel.setup, alone), list[rules.Summon]()
    while True:
        action = choose_summon(duel.setup, state.snapshot(), _PLAIN, random.Random(0))
        if not isinstance(action, rules.Summon):
            return summons
        summons.append(action)
        state.push(action)


def describe_army(names: Iterable[str]) -> str:
    """Such as "the Steed and the Imp (2 of them)"."""
    return join(
        f"the {name}" + f" ({copies} of them)" * (copies > 1)
        for name, copies in Counter(names).items()
    )


def _army_worth(duel: rules.Duel, color: chess.Color) -> int:
    grimoire = duel.setup.duelist(color).grimoire
    kinds = [piece.kind for piece in duel.position.pieces.values() if piece.color == color]
    kinds += [summon.code for summon in uncast(duel, color)]
    summons = sum(_sure_worth(grimoire[kind]) for kind in kinds if kind in grimoire)
    return summons + PAWN_VALUE * kinds.count(PAWN)


def _sure_worth(formula: rules.Formula) -> int:
    """Its price, unless the cost model differs from that by more than it can err."""
    price, value = 100 * formula.cost, value_of(formula)
    return price if abs(value - price) <= _DOUBT else value
