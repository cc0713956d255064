"""A record that the judge takes to the same end as the stored duel, with or without its secrets."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from string import ascii_uppercase

import chess

from dueling import rules
from dueling.duels.models import SIDES
from dueling.duels.snapshot import Snapshot
from dueling.rules.status import Status

PLACEHOLDER_NAME = "Unrevealed"
# Enough for every pair of pools that nine summons a side can leave.
_MOST_TRIES = 11 * 11


@dataclass(frozen=True)
class StoredStep:
    """An action that stands, with what came of it. Every part of it is public."""

    # None for the opening and for a correction.
    action: str | None
    after: Snapshot


@dataclass(frozen=True)
class Fit:
    record: rules.Record
    # How many times the judge would part from the stored duel.
    misses: int


def trimmed(
    setup: rules.Setup,
    shown: Mapping[str, Collection[str]],
    steps: Sequence[StoredStep],
    result: rules.Result | None,
) -> rules.Record:
    """The record with only the formulas that each side has shown.

    A hidden formula can keep off mate, stalemate, bare wizards or a draw on time, and a
    placeholder then does the same. The hidden ones are dropped before any placeholder is chosen,
    so the choice cannot tell anything of them.
    """
    taken = {code for codes in shown.values() for code in codes}
    whites, blacks = (
        list(_duelists(setup.duelist(color), shown[side], _free_code(side, taken), side, steps))
        for side, color in SIDES.items()
    )
    fits = []
    for white, black in _plainest_first(whites, blacks):
        fits.append(fitted(replace(setup, white=white, black=black), steps, result))
        if not fits[-1].misses:
            break
    return min(fits, key=lambda fit: fit.misses).record


def fitted(setup: rules.Setup, steps: Sequence[StoredStep], result: rules.Result | None) -> Fit:
    """Fit steps to a setup. A forbidden action becomes a correction, and a result a ruling.

    That takes a salute which only hidden formulas forced, or a rule that has been mended since.
    """
    board, misses = rules.Duel(setup), 0
    entries: list[str | rules.Position] = []
    for step in steps[1:]:
        if step.action and _is_played(board, step.action):
            entries.append(step.action)
        else:
            position = rules.Position.from_json(step.after.position)
            entries.append(position)
            misses += step.action is not None
            with suppress(rules.Refusal):
                board = rules.Duel(setup, position)
        misses += board.status != step.after.status
    misses += rules.Duel(setup).status != steps[0].after.status
    if result and not _can_end(board, result):
        result, misses = rules.Result(Status.RULING, result.winner), misses + 1
    return Fit(rules.Record(setup, entries, result=result), misses)


def _plainest_first(
    whites: list[rules.Duelist], blacks: list[rules.Duelist]
) -> Iterator[tuple[rules.Duelist, rules.Duelist]]:
    """Pairs of duelists to try. Those that add to one side alone come first."""
    pairs = sorted(product(range(len(whites)), range(len(blacks))), key=sorted)
    return ((whites[white], blacks[black]) for white, black in pairs[:_MOST_TRIES])


def _is_played(board: rules.Duel, action: str) -> bool:
    try:
        board.push_text(action)
    except rules.Refusal:
        return False
    return True


def _can_end(board: rules.Duel, result: rules.Result) -> bool:
    if board.is_over or result.ending != Status.TIME:
        return result.ending == Status.RULING or not board.is_over
    if result.winner is None:
        return not all(map(board.can_win_on_time, chess.COLORS))
    return board.can_win_on_time(result.winner)


def _duelists(
    whole: rules.Duelist, shown: Collection[str], code: str, side: str, steps: Sequence[StoredStep]
) -> Iterator[rules.Duelist]:
    """What the side could be, plainest first: with nothing more to cast, then with ever more."""
    grimoire = {each: whole.grimoire[each] for each in shown}
    banned = whole.banned.intersection(shown)

    def holding(cost: int, limit: int) -> rules.Duelist:
        placeholder = rules.Formula(code, rules.Movement.parse("mW"), cost, limit, PLACEHOLDER_NAME)
        return rules.Duelist(whole.pool, grimoire | {code: placeholder}, banned)

    has_unbanned = len(grimoire) > len(banned)
    yield rules.Duelist(whole.pool, grimoire, banned) if has_unbanned else holding(0, 0)
    # At each of these costs, it can be cast until the pool next falls.
    for cost in sorted({step.after.pool_left[side] for step in steps}, reverse=True):
        yield holding(cost, 1)


def _free_code(side: str, taken: Collection[str]) -> str:
    letters = product("X" + ascii_uppercase, repeat=2)
    codes = (f"X{side[0].upper()}{first}{second}" for first, second in letters)
    return next(code for code in codes if code not in taken)
