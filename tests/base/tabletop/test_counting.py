from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from math import comb

from icepool.generator.pool import PoolSource

from larp.base.tabletop.distributions import count_rolls, percentage


def heads(coins):
    return count_rolls([[0, 1]] * coins, 0, lambda total, face, count: total + face * count)


def test_threads_count_at_once_and_leave_no_pools_behind():
    with ThreadPoolExecutor(8) as threads:
        counted = list(threads.map(heads, range(24)))
    assert counted == [{k: comb(n, k) for k in range(n + 1)} for n in range(24)]
    assert PoolSource._new_raw.cache_info().currsize == 0


def test_a_percentage_is_never_rounded_to_a_certainty():
    odds = [0, Fraction(1, 10**9), Fraction(101, 200), 1 - Fraction(1, 10**9), 1]
    assert list(map(percentage, map(Fraction, odds))) == ["0%", "<0.1%", "50.5%", ">99.9%", "100%"]
