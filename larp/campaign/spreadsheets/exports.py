"""The campaign's tables, as files."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import IO
from zoneinfo import ZoneInfo

from django.db.models.functions import Coalesce

from larp.base.progress import with_progress
from larp.base.refusals import Conflict, NotFound
from larp.base.tables import Cell, TableTooLarge, write_csv, write_xlsx
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.desk.models import Attendance
from larp.campaign.formulas.models import CARD_FIELDS
from larp.campaign.ledger.models import Entry
from larp.campaign.spreadsheets.catalogue_import import export_catalogue
from larp.campaign.spreadsheets.catalogues import CATALOGUES
from larp.campaign.spreadsheets.roster.export import WRITING_ROWS, RosterExport

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

_Rows = Iterable[Sequence[Cell]]


@dataclass(frozen=True)
class _Export:
    header: Sequence[str]
    rows: Callable[[Viewer], _Rows]


def write_export(
    viewer: Viewer, table: str, extension: str, file: IO[bytes], *, with_private: bool = False
) -> None:
    """Write one of TABLES to the file, a row at a time.

    `with_private` adds private fields and email addresses to the roster, for a reader.
    """
    viewer.require(Role.STAFF)
    if table not in TABLES:
        raise NotFound("export")
    header: Sequence[str]
    rows: _Rows
    if table in CATALOGUES:
        first, *rows = export_catalogue(CATALOGUES[table], viewer)
        header = list(map(str, first))
    elif table in _EXPORTS:
        header, rows = _EXPORTS[table].header, _EXPORTS[table].rows(viewer)
    else:
        roster = RosterExport(viewer, with_private=with_private)
        # A template has no example row, which would sooner or later be imported.
        header, rows = (
            (roster.template, ()) if table == "template" else (roster.header, roster.rows())
        )
    write_table(table, extension, header, rows, file)


def write_table(
    name: str, extension: str, header: Sequence[str], rows: _Rows, file: IO[bytes]
) -> None:
    if extension not in MEDIA_TYPES:
        raise NotFound("export")
    if extension == "csv":
        write_csv(header, rows, file)
        return
    try:
        write_xlsx(name, header, rows, file)
    except TableTooLarge as error:
        raise Conflict("too_large", str(error)) from error


def _formulas(viewer: Viewer) -> _Rows:
    return viewer.campaign.formulas.order_by("code").values_list(*CARD_FIELDS)


def _ledger(viewer: Viewer) -> _Rows:
    entries = Entry.objects.filter(character__campaign=viewer.campaign).order_by("id")
    rows = entries.values_list(
        *("at", "game_day__event__time_zone", "uuid", "reverses__uuid"),
        *("game_day__event__name", "game_day__number"),
        Coalesce("player__name", "character__player__name"),
        *("character__name", "pool__name", "stock__name", "amount", "kind", "reason"),
        "actor__name",
    )
    for at, zone, entry_id, reversed_id, *cells in with_progress(
        rows.iterator(), entries.count(), WRITING_ROWS
    ):
        when = _clock(at, zone or viewer.campaign.time_zone)
        yield when, *cells, str(entry_id), reversed_id and str(reversed_id)


def _attendance(viewer: Viewer) -> _Rows:
    attendances = Attendance.objects.filter(event__campaign=viewer.campaign)
    attendances = attendances.select_related("event", "member", "character")
    in_order = attendances.order_by("event__starts_on", "event_id", "member__sort_key")
    for each in with_progress(in_order.iterator(), in_order.count(), WRITING_ROWS):
        yield (
            each.event.name,
            each.member.name,
            each.character.name if each.character else "",
            _clock(each.checked_in_at, each.event.time_zone),
            _clock(each.checked_out_at, each.event.time_zone),
        )


def _clock(moment: datetime | None, zone: str) -> datetime | None:
    """A moment as the clocks read at the event."""
    return moment and moment.astimezone(ZoneInfo(zone))


_EXPORTS = {
    "formulas": _Export(CARD_FIELDS, _formulas),
    "ledger": _Export(
        (
            *("when", "event", "day", "player", "character", "pool", "item", "amount", "kind"),
            *("reason", "by", "id", "reverses"),
        ),
        _ledger,
    ),
    "attendance": _Export(
        ("event", "player", "character", "checked in", "checked out"), _attendance
    ),
}
TABLES = ("characters", "template", *_EXPORTS, *CATALOGUES)
