"""Choosing an army, and where to put it."""

import random
from dataclasses import replace

import chess

from dueling import rules
from dueling.engine.cursor import Cursor
from dueling.engine.levels import Skill
from dueling.engine.material import value_of
from dueling.engine.search import Search
from dueling.rules import movegen
from dueling.rules.hand import Hand
from dueling.rules.state import DuelState

_SHORTLIST = 10
_PLACEMENT = Skill(depth=3, noise=0, nodes=1500)
# By how many summons they hold and what they spend, each with its value.
_Armies = dict[tuple[int, int], tuple[float, tuple[rules.Formula, ...]]]


def choose_summon(
    setup: rules.Setup, position: rules.Position, skill: Skill, rng: random.Random
) -> rules.Action:
    state = DuelState(setup, position)
    hand = state.hands[state.turn]
    squares = {code: movegen.summon_squares(state, code) for code in hand.castable()}
    formulas = [hand.duelist.grimoire[code] for code in squares if squares[code]]
    if not formulas:
        return rules.DONE
    # The strongest goes last, when most is known of the other army.
    code = min(_best_army(hand, formulas, skill, rng), key=value_of).code
    options = [rules.Summon(code, square) for square in sorted(squares[code])]
    return max(options, key=lambda each: _merit(state, each, skill, rng))


def _best_army(
    hand: Hand, formulas: list[rules.Formula], skill: Skill, rng: random.Random
) -> tuple[rules.Formula, ...]:
    """The best army within the pool, limits and cap: a knapsack, with a little whim."""
    whim = 0.1 + skill.noise / 500
    values = {each: value_of(each) * rng.uniform(1, 1 + whim) for each in formulas}
    bargains = sorted(formulas, key=lambda each: -values[each] / (each.cost + 0.01))[:_SHORTLIST]
    strongest = sorted(formulas, key=lambda each: -values[each])[: _SHORTLIST // 2]
    room = hand.cap - hand.total
    best: _Armies = {(0, 0): (0, ())}
    for formula in dict.fromkeys(bargains + strongest):
        for _ in range(min(room, formula.limit - hand.cast[formula.code])):
            for (count, spent), (value, army) in list(best.items()):
                key, more = (count + 1, spent + formula.cost), value + values[formula]
                if count < room and key[1] <= hand.pool_left and more > best.get(key, (0,))[0]:
                    best[key] = more, (*army, formula)
            best = _unbeaten(best)
    return max(best.values(), key=lambda each: each[0])[1]


def _unbeaten(armies: _Armies) -> _Armies:
    """The armies worth more than any cheaper one of their size. Others can run to millions."""
    kept: _Armies = {}
    best_value: dict[int, float] = {}
    for (count, spent), (value, army) in sorted(armies.items()):
        if value > best_value.get(count, -1):
            kept[count, spent], best_value[count] = (value, army), value
    return kept


def _merit(state: DuelState, summon: rules.Summon, skill: Skill, rng: random.Random) -> int:
    color, board = state.turn, state.board
    with state.after(summon):
        attacks = board.reach(summon.square).attacks(board.occupied)
        merit = 8 * (attacks & ~board.occupied_co[color]).bit_count()
        merit += 25 * (attacks & board.summons(not color)).bit_count()
        own = value_of(state.hands[color].duelist.grimoire[summon.code])
        for square in chess.scan_forward(board.summons(not color)):
            if board.reach(square).attacks(board.occupied) & chess.BB_SQUARES[summon.square]:
                attacker = state.hands[not color].duelist.grimoire[board.pieces[square].kind]
                merit -= max(0, own - value_of(attacker)) // 4
        if skill.is_thorough:
            merit += _as_if_play_began(state, rng) * (1 if color == chess.WHITE else -1)
    return merit + rng.randint(0, 40 + skill.noise)


def _as_if_play_began(state: DuelState, rng: random.Random) -> int:
    position = replace(state.snapshot(), muster=frozenset(), to_act=chess.WHITE)
    cursor = Cursor(state.setup, position)
    if not movegen.has_legal_action(cursor.state):
        return 0
    return Search(cursor, _PLACEMENT).best(rng)[1]
