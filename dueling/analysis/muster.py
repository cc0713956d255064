"""The muster, where no search helps: it is judged by the armies that are and could be cast."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import chess

from dueling import rules
from dueling.engine.levels import Skill
from dueling.engine.material import material, reserve, value_of
from dueling.engine.muster import choose_summon
from dueling.rules.state import DuelState
from dueling.rules.words import join

_PLAIN = Skill(depth=1, noise=0)


def muster_score(duel: rules.Duel, side: chess.Color) -> int:
    """For a side, supposing that each casts the best army left to it."""
    state = DuelState(duel.setup, duel.position)
    own, other = (
        material(state, color) - reserve(state, color) + _uncast_worth(duel, color)
        for color in (side, not side)
    )
    return own - other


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


def _uncast_worth(duel: rules.Duel, color: chess.Color) -> int:
    grimoire = duel.setup.duelist(color).grimoire
    return sum(value_of(grimoire[summon.code]) for summon in uncast(duel, color))
