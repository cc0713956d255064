"""A stored duel as a judge's record."""

from collections.abc import Mapping
from typing import Any
from zoneinfo import ZoneInfo

from django.utils.text import slugify

from dueling import rules
from dueling.duels.access import partiality
from dueling.duels.bestiary import shown_by
from dueling.duels.loaded import RESULT, LoadedBoard
from dueling.duels.models import SIDES, Duel
from dueling.duels.snapshot import Snapshot
from dueling.records.redaction import StoredStep, fitted, trimmed
from dueling.rules.status import OFF_BOARD, Status
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.matches.models import Match

_LONGEST_NAME_BYTES = 60


def export_record(viewer: Viewer, duel: Duel) -> dict[str, Any]:
    """A duel's record: whole for staff who could referee it, else only what was revealed."""
    is_whole = viewer.is_staff and partiality(viewer, duel.white, duel.black) is None
    return record_between(viewer, duel, duelists_names(duel), is_whole=is_whole)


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
