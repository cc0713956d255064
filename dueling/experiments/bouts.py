"""One game of self-play, between armies that are drawn by lot."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import chess

from dueling import rules
from dueling.engine.evaluation import material
from dueling.engine.levels import Skill
from dueling.engine.player import act
from dueling.rules.state import DuelState
from dueling.rules.status import Status

Army = tuple[rules.Formula, ...]
MOST_PLIES = 120
# Leads in hundredths of a bone: one that ends a game at once, and one that wins at the last ply.
_CRUSHING, _WINNING = 1200, 400
_DRAWS = 4


@dataclass(frozen=True)
class Bout:
    """One game to play. Pairs are White's, then Black's. Both may promote within `grimoire`."""

    tradition: rules.Tradition
    grimoire: Army
    armies: tuple[Army, Army]
    skills: tuple[Skill, Skill]
    seed: int
    most_plies: int = MOST_PLIES


@dataclass(frozen=True)
class BoutOutcome:
    white_score: float
    is_mate: bool
    # Of play, after any muster.
    plies: int


def cost_of(army: Army) -> int:
    return sum(formula.cost for formula in army)


def draw_army(grimoire: Sequence[rules.Formula], pool: int, cap: int, rng: random.Random) -> Army:
    """Of a few random armies, the one that leaves least of the pool unspent."""

    def draw() -> Army:
        army: Army = ()
        while len(army) < cap:
            left = pool - cost_of(army)
            open_to = [f for f in grimoire if f.cost <= left and army.count(f) < f.limit]
            if not open_to:
                break
            army += (rng.choices(open_to, [each.cost + 1 for each in open_to])[0],)
        return army

    return max((draw() for _ in range(_DRAWS)), key=cost_of)


def play(bout: Bout) -> BoutOutcome:
    """Play a bout. One that runs its length, or in which a side is crushed, goes by material."""
    white, black = (_duelist(bout.grimoire, army) for army in bout.armies)
    setup = rules.Setup(bout.tradition, white, black)
    duel, rng = rules.Duel(setup), random.Random(bout.seed)
    codes = {formula.code for formula in bout.grimoire}
    leads: list[int] = []
    while not duel.is_over:
        if not duel.position.muster:
            state = DuelState(setup, duel.position)
            leads.append(material(state, chess.WHITE) - material(state, chess.BLACK))
            if len(leads) > bout.most_plies or _is_crushed(leads):
                score = 0.5 if abs(leads[-1]) < _WINNING else float(leads[-1] > 0)
                return BoutOutcome(score, False, len(leads) - 1)
        duel.push(act(duel, bout.skills[not duel.to_act], rng, codes))
    score = 0.5 if duel.winner is None else float(duel.winner)
    return BoutOutcome(score, duel.status == Status.CHECKMATE, len(leads))


def _is_crushed(leads: list[int]) -> bool:
    """Whether one side has won a crushing lead in play, and kept it."""
    sign = 1 if leads[-1] > 0 else -1
    needed = max(_CRUSHING, sign * leads[0] + _CRUSHING * 2 // 3)
    return len(leads) > 20 and all(sign * lead >= needed for lead in leads[-6:])


def _duelist(grimoire: Army, army: Army) -> rules.Duelist:
    copies = Counter(formula.code for formula in army)
    return rules.Duelist(
        cost_of(army), {f.code: replace(f, limit=copies[f.code]) for f in grimoire}
    )
