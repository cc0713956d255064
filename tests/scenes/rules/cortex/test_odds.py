from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from larp.base.tabletop.distributions import at_least, count_rolls, gather
from larp.base.tabletop.illegal import Illegal
from larp.scenes.rules.cortex import odds

GOD = [12, 12, 12, 12, 10]
SMALL_POOLS = [[], [4], [6, 6], [12, 4], [10, 8, 6], [4, 4, 6, 8], [4, 4, 4, 4, 6]]


def test_the_published_figures():
    assert odds.succeeds([8] * 3, [6, 6]) == Fraction(5359, 6144)
    assert odds.succeeds([8] * 3, [6, 6], ties_win=False) == Fraction(1883, 2304)
    assert odds.succeeds([8] * 3, [6, 6], margin=5) == Fraction(8945, 18432)
    assert odds.shows_a_one([8] * 3) == Fraction(169, 512)
    assert odds.reaches([10, 8, 6], 10, effect=8) == Fraction(13, 48)
    assert odds.succeeds(GOD, [8] * 5, keep=3) == Fraction(36985309, 37748736)
    assert odds.succeeds([8] * 5, GOD, against_keep=3) == Fraction(13415093, 452984832)


def rolls(pool):
    return product(*(range(1, sides + 1) for sides in pool))


def every_pick(pool, keep):
    """The total and effect die of each roll, picked as a player would."""
    picks = Counter()
    for faces in rolls(pool):
        usable = sorted((-face, sides) for face, sides in zip(faces, pool, strict=True) if face > 1)
        total = -sum(face for face, _ in usable[:keep])
        picks[total, max((sides for _, sides in usable[keep:]), default=4)] += 1
    return picks


@pytest.mark.parametrize("keep", [1, 2, 3, 5])
@pytest.mark.parametrize("pool", SMALL_POOLS, ids=str)
def test_totals_and_effects_match_every_roll(pool, keep):
    picks = every_pick(pool, keep).items()
    assert odds.totals(pool, keep) == gather(((t, n) for (t, _), n in picks), prod(pool))
    assert odds.effects(pool, keep) == gather(((e, n) for (_, e), n in picks), prod(pool))
    for total, effect in product((0, 5, 9, 13), odds.SIZES):
        ways = sum(n for (t, e), n in picks if t >= total and e >= effect)
        assert odds.reaches(pool, total, effect=effect, keep=keep) == Fraction(ways, prod(pool))


def test_a_pool_too_large_to_list_matches_icepool():
    pool = [4, 6, 6, 8, 8, 10, 10, 12, 12]

    def keep_best(state, face, count):
        taken = min(state[0], count) if face > 1 else 0
        return state[0] - taken, state[1] + taken * face

    counted = count_rolls([range(1, sides + 1) for sides in pool], (4, 0), keep_best)
    assert odds.totals(pool, 4) == gather(((t, n) for (_, t), n in counted.items()), prod(pool))


@pytest.mark.parametrize("changed", ["nothing", "ties_win", "ones_fail", "net_steps"])
@pytest.mark.parametrize(
    ("pool", "against"), [([12, 12, 10], [4]), ([4, 6], [4, 6, 8]), ([6], [])], ids=str
)
def test_contests_match_every_pair_of_rolls(pool, against, changed):
    rules = {name: name != changed for name in ("ties_win", "ones_fail")}
    ties_win, ones_fail, net_steps = *rules.values(), changed != "net_steps"
    ladder = [0, 4, 6, 8, 10, 12, 14]
    effects, by_five = Counter(), 0
    pairs = product(every_pick(pool, 2).items(), every_pick(against, 2).items())
    for ((total, effect), ways), ((reaction, answer), other_ways) in pairs:
        if (total or not ones_fail) and (total > reaction or (ties_win and total == reaction)):
            rung = ladder.index(effect) + (total - reaction) // 5
            rung -= ladder.index(answer) > (ladder.index(effect) if net_steps else rung)
            effects[ladder[min(rung, 6)]] += ways * other_ways
            by_five += ways * other_ways * (total - reaction >= 5)
    out_of = prod(pool) * prod(against)
    found = odds.final_effects(pool, against, net_steps=net_steps, **rules)
    assert found == gather(effects.items(), out_of)
    assert odds.succeeds(pool, against, **rules) == Fraction(effects.total(), out_of)
    assert odds.succeeds(pool, against, margin=5, **rules) == Fraction(by_five, out_of)


def test_a_locked_total_is_met_by_the_ties_setting():
    assert odds.stops([6], 5, ties_win=False) == Fraction(2, 6)
    assert odds.stops([6], 5) == Fraction(1, 6)


def test_an_action_of_all_ones_fails_even_against_all_ones():
    assert odds.all_ones([4, 6]) == Fraction(1, 24)
    assert odds.succeeds([4, 6], []) == Fraction(23, 24)
    assert odds.stops([4], 0) == odds.succeeds([4, 6], [], ones_fail=False) == 1
    assert odds.stops([4], 0, ones_fail=False) == Fraction(3, 4)


@pytest.mark.parametrize("automatic", [0, 1])
@pytest.mark.parametrize("pool", SMALL_POOLS, ids=str)
def test_opportunities_match_every_roll(pool, automatic):
    ones = gather(((faces.count(1) + automatic, 1) for faces in rolls(pool)), prod(pool))
    assert odds.opportunities(pool, automatic) == ones
    assert odds.shows_a_one(pool, automatic) == at_least(ones, 1)


@pytest.mark.parametrize(
    ("pool", "keep", "message"),
    [
        ([6] * 21, 2, "20 dice in a pool, and this has 21"),
        ([6] * 7, 7, "6 dice in a total, and this has 7"),
        ([6, 20], 2, "no d20"),
    ],
)
def test_what_cannot_be_counted_is_refused(pool, keep, message):
    with pytest.raises(Illegal, match=message):
        odds.succeeds([6], pool, against_keep=keep)
