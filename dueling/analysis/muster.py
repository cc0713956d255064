"""The muster, where no search helps: it is judged by the armies that are and could be cast."""

import random
from dataclasses import replace

from dueling import rules
from dueling.engine.levels import Skill
from dueling.engine.material import material, reserve, value_of
from dueling.engine.muster import choose_summon
from dueling.rules.state import DuelState

_PLAIN = Skill(depth=1, noise=0)


def muster_score(duel: rules.Duel) -> int:
    """For the side to act, supposing that each side casts the best army left to it."""
    state, side = DuelState(duel.setup, duel.position), duel.to_act
    own, other = (
        material(state, color) - reserve(state, color) + worth(duel, color, uncast(duel, color))
        for color in (side, not side)
    )
    return own - other


def uncast(duel: rules.Duel, color: bool) -> list[rules.Summon]:
    """The summons that the engine would go on to cast for a side."""
    if color not in duel.position.muster:
        return []
    alone = replace(duel.position, to_act=color, muster=frozenset([color]))
    state, summons = DuelState(duel.setup, alone), []
    while True:
        action = choose_summon(duel.setup, state.snapshot(), _PLAIN, random.Random(0))
        if not isinstance(action, rules.Summon):
            return summons
        summons.append(action)
        state.push(action)


def worth(duel: rules.Duel, color: bool, summons: list[rules.Summon]) -> int:
    grimoire = duel.setup.duelist(color).grimoire
    return sum(value_of(grimoire[summon.code]) for summon in summons)
