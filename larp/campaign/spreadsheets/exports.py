"""The campaign's tables, as files."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models.functions import Coalesce

from larp.base.refusals import NotFound
from larp.base.tables import Cell, write_csv, write_xlsx
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.desk.models import Attendance
from larp.campaign.formulas.models import CARD_FIELDS
from larp.campaign.ledger.models import BONES, FULL_MANA, Entry
from larp.campaign.spreadsheets.catalogue_import import export_catalogue
from larp.campaign.spreadsheets.catalogues import CATALOGUES
from larp.campaign.spreadsheets.roster_file import HEADER, HIDDEN, pool_columns
from larp.campaign.spreadsheets.standing import Standing

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

_Rows = Iterable[Sequence[Cell]]


@dataclass(frozen=True)
class _Export:
    header: Sequence[str]
    rows: Callable[[Viewer], _Rows]
    # Whether a column for each added pool follows the header.
    has_pools: bool = False


def export_table(viewer: Viewer, table: str, extension: str) -> bytes:
    viewer.require(Role.STAFF)
    if extension not in MEDIA_TYPES or table not in (*_EXPORTS, *CATALOGUES):
        raise NotFound("export")
    header: Sequence[Any]
    rows: _Rows
    if table in CATALOGUES:
        header, *rows = export_catalogue(CATALOGUES[table], viewer)
    else:
        header, rows = _EXPORTS[table].header, _EXPORTS[table].rows(viewer)
        if _EXPORTS[table].has_pools:
            header = (*header, *pool_columns(viewer))
    return write_csv(header, rows) if extension == "csv" else write_xlsx(table, header, rows)


def _characters(viewer: Viewer) -> _Rows:
    standing = Standing(viewer)
    balances = standing.balances(standing.characters)
    pools = pool_columns(viewer).values()
    # A player's pool is written once, so that changing it in the file takes one cell.
    rows_first = sorted(standing.characters, key=lambda each: not each.is_active)
    firsts = {each.player_id: each for each in reversed(rows_first) if each.player_id}
    for character in standing.characters:
        is_first = firsts.get(character.player_id or 0) == character
        learned = standing.learned(character)
        # A number left from another kind of caster is left out, since an import refuses it.
        bones, mana = (balances[character.pk][pool].total for pool in (BONES, FULL_MANA))
        yield (
            character.player_name,
            character.name,
            character.caster,
            bones if character.is_ritualist or not bones else None,
            mana if character.is_mana_caster or not mana else None,
            character.cabal_name,
            HIDDEN if learned is None else standing.catalogue.write(learned),
            character.staff_notes,
            *(
                balances[character.pk][pool.held_in.key].total
                if is_first or not pool.belongs_to_player
                else None
                for pool in pools
            ),
        )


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
    for at, zone, entry_id, reversed_id, *cells in rows:
        when = _clock(at, zone or viewer.campaign.time_zone)
        yield when, *cells, str(entry_id), reversed_id and str(reversed_id)


def _attendance(viewer: Viewer) -> _Rows:
    attendances = Attendance.objects.filter(event__campaign=viewer.campaign)
    attendances = attendances.select_related("event", "member", "character")
    for each in attendances.order_by("event__starts_on", "event_id", "member__sort_key"):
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
    "characters": _Export(HEADER, _characters, has_pools=True),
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
    # The roster's header alone: an example row would sooner or later be imported.
    "template": _Export(HEADER, lambda viewer: (), has_pools=True),
}
