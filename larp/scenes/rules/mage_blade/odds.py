"""Exact odds for Mage Blade. Every TN has its modifiers in it already.

It rolls no pools, so these count the faces of a d20 directly.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from larp.base.tabletop.distributions import Distribution, at_least, gather, require_at_most

MOST_ROLLS = 30
LARGEST_GOAL = 100
LONGEST_RACE = 12
LARGEST_RACE_GOAL = 50
_FACES = range(1, 21)


class Ending(NamedTuple):
    """The odds of winning and of failing a task. The rest is the chance that it goes on."""

    won: Fraction
    failed: Fraction


def margins(tn: int) -> Distribution:
    return gather(((tn - face, 1) for face in _FACES), 20)


def succeeds(tn: int, margin: int = 0) -> Fraction:
    return at_least(margins(tn), margin)


def nets(
    tn: int,
    defence: int | None = None,
    *,
    failed_defence_adds: bool = True,
    fallback: int | None = None,
    least_net: int = 1,
) -> Distribution:
    """The net of each hit. `fallback` is the TN of a Dodge that is tried if the defence fails."""
    attacks = [tn - face for face in _FACES if face <= tn]
    if defence is None:
        return gather(((attack, 1) for attack in attacks), 20)
    found = (
        (attack - (margin if failed_defence_adds else max(margin, 0)), chance / 20)
        for margin, chance in _defences(defence, fallback).items()
        for attack in attacks
    )
    return gather((net, chance) for net, chance in found if net >= least_net)


def hits(
    tn: int,
    defence: int | None = None,
    *,
    net: int = 0,
    failed_defence_adds: bool = True,
    fallback: int | None = None,
    least_net: int = 1,
) -> Fraction:
    found = nets(
        tn, defence, failed_defence_adds=failed_defence_adds, fallback=fallback, least_net=least_net
    )
    return at_least(found, net)


def reaction_works(
    tn: int, defence: int, *, fallback: int | None = None, least_net: int = 1
) -> Fraction:
    """The chance that a reaction's own roll succeeds, and the attack on `tn` misses."""
    held = ((by, chance) for by, chance in _defences(defence, fallback).items() if by >= 0)
    return sum((chance * (1 - succeeds(tn, by + least_net)) for by, chance in held), Fraction())


def _defences(defence: int, fallback: int | None) -> Distribution:
    if fallback is None:
        return margins(defence)
    pairs = product(margins(defence), margins(fallback))
    return gather(((first if first >= 0 else second, 1) for first, second in pairs), 400)


def actions(initiative_sum: int) -> Distribution:
    """The odds of each number of actions: one for each 10, or part of 10."""
    return gather((((initiative_sum + face + 9) // 10, 1) for face in _FACES), 20)


def complex_totals(tns: Sequence[int], *, total: int = 0) -> Distribution:
    """The odds of each total, from the `total` so far and the `tns` still to roll."""
    require_at_most(MOST_ROLLS, len(tns), "rolls")
    ways = Counter({total: 1})
    for tn in tns:
        ways = _roll_on(ways, tn)
    return gather(ways.items(), 20 ** len(tns))


def extended(tn: int, goal: int, rolls: int | None = None, *, total: int = 0) -> Ending:
    """How an extended task ends, within so many more rolls or however long it takes."""
    if total >= goal or total < 0:
        return Ending(Fraction(total >= goal), Fraction(total < 0))
    if rolls is None:
        won = _wins_in_the_end(tn, goal)[total]
        return Ending(won, 1 - won)
    won = failed = Fraction()
    for made, ways in enumerate(_run(tn, goal, rolls, total), 1):
        won += Fraction(sum(n for reached, n in ways.items() if reached >= goal), 20**made)
        failed += Fraction(sum(n for reached, n in ways.items() if reached < 0), 20**made)
    return Ending(won, failed)


def winning_rolls(tn: int, goal: int, rolls: int) -> Distribution:
    """The chance of winning an extended task on each of its first rolls."""
    return gather(
        (made, Fraction(sum(n for reached, n in ways.items() if reached >= goal), 20**made))
        for made, ways in enumerate(_run(tn, goal, rolls, 0), 1)
    )


def race(
    tn: int, rival_tn: int, goal: int, rounds: int, *, total: int = 0, rival_total: int = 0
) -> Fraction:
    """The chance of winning a race within so many rounds."""
    found = winning_rounds(tn, rival_tn, goal, rounds, total=total, rival_total=rival_total)
    return at_least(found, 1)


def winning_rounds(
    tn: int, rival_tn: int, goal: int, rounds: int, *, total: int = 0, rival_total: int = 0
) -> Distribution:
    """The chance of winning a race in each round, by being ahead at the goal or past it."""
    require_at_most(LONGEST_RACE, rounds, "rounds of a race")
    require_at_most(LARGEST_RACE_GOAL, goal, "points of goal in a race")
    wins = []
    # The ways to each total, by the rival's total. A rival who has failed stays at -1.
    going: Mapping[int, Mapping[int, int]] = {max(rival_total, -1): {total: 1}}
    for made in range(1, rounds + 1):
        after: dict[int, Counter[int]] = defaultdict(Counter)
        for rival, ways in going.items():
            rolled = _roll_on(ways, tn)
            for face in _FACES:
                after[max(rival + rival_tn - face, -1) if rival >= 0 else -1].update(rolled)
        won = sum(
            n
            for rival, ways in after.items()
            for own, n in ways.items()
            if own >= max(goal, rival + 1)
        )
        wins.append((made, Fraction(won, 400**made)))
        going = {
            rival: still
            for rival, ways in after.items()
            if (still := {own: n for own, n in ways.items() if _races_on(own, rival, goal)})
        }
    return gather(wins)


def _races_on(own: int, rival: int, goal: int) -> bool:
    return own >= 0 and (own == rival or max(own, rival) < goal)


def _run(tn: int, goal: int, rolls: int, total: int) -> Iterator[Counter[int]]:
    """After each roll, the ways to each total. A task that has ended rolls no more."""
    require_at_most(MOST_ROLLS, rolls, "rolls")
    require_at_most(LARGEST_GOAL, goal, "points of goal")
    going = {total: 1}
    for _ in range(rolls):
        ways = _roll_on(going, tn)
        yield ways
        going = {reached: n for reached, n in ways.items() if 0 <= reached < goal}


def _roll_on(ways: Mapping[int, int], tn: int) -> Counter[int]:
    after: Counter[int] = Counter()
    for (total, count), face in product(ways.items(), _FACES):
        after[total + tn - face] += count
    return after


@lru_cache(maxsize=64)
def _wins_in_the_end(tn: int, goal: int) -> tuple[Fraction, ...]:
    """The chance of winning from each total, which is the mean of the twenty that it leads to."""
    require_at_most(LARGEST_GOAL, goal, "points of goal")
    rows: list[dict[int, Fraction]] = []
    for total in range(goal):
        # A row gives this total's chance in terms of higher ones, and `goal` stands for a win.
        leads_to = Counter(min(total + tn - face, goal) for face in _FACES if total + tn >= face)
        row = {reached: Fraction(ways, 20) for reached, ways in leads_to.items()}
        for lower in range(total):
            if share := row.pop(lower, None):
                for reached, part in rows[lower].items():
                    row[reached] = row.get(reached, 0) + share * part
        leaves = 1 - row.pop(total, Fraction())
        rows.append({reached: part / leaves for reached, part in row.items()})
    wins = {goal: Fraction(1)}
    for total in reversed(range(goal)):
        wins[total] = sum((part * wins[at] for at, part in rows[total].items()), Fraction())
    return tuple(wins[total] for total in range(goal))
