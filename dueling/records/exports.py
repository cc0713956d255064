"""A stored duel as a judge's record.

The judge takes it to the same end as the stored duel, with or without its secrets.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from string import ascii_uppercase
from typing import Any
from zoneinfo import ZoneInfo

import chess
from django.utils.text import slugify

from dueling import rules
from dueling.duels.loaded import LoadedBoard
from dueling.duels.models import Duel
from dueling.duels.queries import partiality
from dueling.rules.status import OFF_BOARD, Status
from dueling.table.kinds import RESULT
from dueling.table.shown import shown_by
from dueling.table.sides import SIDES
from dueling.table.snapshot import Snapshot
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.matches.models import Match

_LONGEST_NAME_BYTES = 60

PLACEHOLDER_NAME = "Unrevealed"
# Enough for every pair of pools that nine summons a side can leave.
_MOST_TRIES = 11 * 11


def export_record(viewer: Viewer, duel: Duel) -> dict[str, Any]:
    """A duel's record: whole for staff who could referee it, else only what was revealed."""
    return record_between(viewer, duel, duelists_names(duel), is_whole=may_see_whole(viewer, duel))


def may_see_whole(viewer: Viewer, duel: Duel) -> bool:
    return viewer.is_staff and partiality(viewer, duel.white, duel.black) is None


def duelists_names(duel: Duel) -> dict[str, str]:
    return {side: duel.duelist(side).name for side in SIDES}


def record_between(
    viewer: Viewer, duel: Match, names: Mapping[str, str], *, is_whole: bool
) -> dict[str, Any]:
    """The record of a real or practice duel. `names` are by side."""
    game = LoadedBoard(duel)
    steps = [
        StoredStep(each.data.get("action"), Snapshot.from_json(each.effects))
        for each in game.log.standing
        if each.kind != RESULT
    ]
    last = game.log.standing[-1]
    status, result = last.data.get("status"), None
    if status and status != Status.VOID:
        ending = status if status in OFF_BOARD else Status.RULING
        result = rules.Result(ending, SIDES.get(last.data["winner"]))
    if is_whole:
        record = fitted(game.setup, steps, result).record
    else:
        record = trimmed(game.setup, shown_by(game.log.actions), steps, result)
    tags = {
        "Event": viewer.campaign.name,
        "Date": _day(viewer, duel).replace("-", "."),
        "White": names["white"],
        "Black": names["black"],
        "Id": str(duel.uuid),
        "Formulas": "all" if is_whole else "revealed",
    }
    if status and status != (record.result and record.result.ending):
        tags["Status"] = status
    if reason := last.data.get("reason"):
        tags["Reason"] = reason
    return {"tags": tags} | record.to_json()


def file_name(viewer: Viewer, duel: Duel, suffix: str) -> str:
    return file_name_between(viewer, duel, duelists_names(duel), suffix)


def file_name_between(viewer: Viewer, duel: Match, names: Mapping[str, str], suffix: str) -> str:
    """A file name of letters, digits and hyphens, in any script, short enough for any disk."""
    white, black = (
        slugify(names[side], allow_unicode=True)
        .encode()[:_LONGEST_NAME_BYTES]
        .decode(errors="ignore")
        or side
        for side in SIDES
    )
    return f"{_day(viewer, duel)}-{white}-v-{black}-{duel.uuid.hex[:6]}.{suffix}"


def _day(viewer: Viewer, duel: Match) -> str:
    return duel.started_at.astimezone(ZoneInfo(viewer.campaign.time_zone)).date().isoformat()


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
