"""Exact distributions, and the one door to icepool, which counts pools and never rolls."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from importlib import import_module
from threading import Lock
from types import MappingProxyType
from typing import TypeVar

from larp.base.tabletop.illegal import Illegal

# Each possible result, in rising order, with its chance.
Distribution = Mapping[int, Fraction]
State = TypeVar("State", bound=Hashable)

# icepool fills tables that are shared by every thread, with no lock of its own.
_ICEPOOL = Lock()


def at_least(results: Distribution, least: int) -> Fraction:
    return sum((chance for result, chance in results.items() if result >= least), Fraction())


def at_most(results: Distribution, most: int) -> Fraction:
    return sum((chance for result, chance in results.items() if result <= most), Fraction())


def gather(weighted: Iterable[tuple[int, Fraction | int]], out_of: int = 1) -> Distribution:
    """Adds up the weights of equal results. It is read-only, so that a cache may share it."""
    sums: dict[int, Fraction | int] = defaultdict(int)
    for result, weight in weighted:
        sums[result] += weight
    return MappingProxyType(
        {result: Fraction(sums[result], out_of) for result in sorted(sums) if sums[result]}
    )


def in_lowest_terms(odds: Fraction) -> str:
    """A fraction as text, always with its denominator, as in 1/1."""
    return f"{odds.numerator}/{odds.denominator}"


def percentage(odds: Fraction) -> str:
    """Odds as a percentage: never 0% for what can happen, nor 100% for what can fail."""
    if odds in (0, 1):
        return f"{odds * 100}%"
    tenths = round(odds * 1000)
    return {0: "<0.1%", 1000: ">99.9%"}.get(tenths, f"{tenths / 10}%")


def require_at_most(most: int, count: int, what: str) -> None:
    if count > most:
        raise Illegal("too_many_dice", f"Exact odds stop at {most} {what}, and this has {count}.")


def count_rolls(
    dice: Sequence[Sequence[int]], start: State, step: Callable[[State, int, int], State]
) -> dict[State, int]:
    """How many rolls of `dice`, each a list of faces, end in each state.

    `step(state, face, count)` is told how many dice show each face, from the highest down.
    """
    if not dice:
        return {start: 1}
    with _ICEPOOL:
        # Loaded on first use: most starts of the program count no dice.
        counted: dict[State, int] = import_module("larp.base.tabletop.pools").count(
            dice, start, step
        )
    return counted


def count_totals(die: Mapping[int, int], dice: int) -> dict[int, int]:
    """How many rolls of so many like dice make each sum. `die` counts the ways to each face."""
    with _ICEPOOL:
        counted: dict[int, int] = import_module("larp.base.tabletop.pools").totals(die, dice)
    return counted
