"""Comparing a file of rituals, spells, skills or fields with the campaign's, and saving it."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from larp.base import tables
from larp.base.progress import with_progress
from larp.base.refusals import Refusal
from larp.base.transactions import writing
from larp.base.validation import check_line, name_key
from larp.campaign.campaigns.models import AuditRecord
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.learning.catalogue import LONGEST_NOTE, MOST_ABILITIES
from larp.campaign.spreadsheets.catalogues import Catalogue
from larp.campaign.spreadsheets.cells import CatalogueColumn
from larp.campaign.spreadsheets.files import (
    DASHES,
    GUESSED,
    FileTooLarge,
    Options,
    digest_of,
    read_file,
    read_layout,
    sound_cells,
)
from larp.campaign.spreadsheets.formula_import import DEFAULT_WHY
from larp.campaign.spreadsheets.plans import Difference, Plan, RowChange

ID, WHY = "id", "why"


@dataclass(frozen=True)
class CatalogueFile:
    kind: type[Catalogue]
    table: tables.Table
    digest: str

    def __str__(self) -> str:
        # Part of an operation's fingerprint.
        return f"{self.kind.noun}s {self.digest}"


@dataclass
class CatalogueChange(RowChange):
    # None for a new one.
    stored: Any
    draft: Any
    cells: dict[str, str]
    errors: list[str]
    # By name, the values that differ.
    values: dict[str, Any] = field(default_factory=dict)

    @property
    def is_new(self) -> bool:
        return self.stored is None

    @property
    def detail(self) -> str:
        return str(self.draft._meta.verbose_name)


def export_catalogue(kind: type[Catalogue], viewer: Viewer) -> list[Sequence[tables.Cell]]:
    """The header, and then a row for each."""
    catalogue = kind(viewer)
    columns = catalogue.columns()
    rows = (
        [*(column.write(getattr(each, column.name)) for column in columns), str(each.uuid)]
        for each in catalogue.stored()
    )
    return [[*(column.heading for column in columns), ID], *rows]


def catalogue_layout(
    kind: type[Catalogue], viewer: Viewer, data: bytes, options: Options = GUESSED
) -> tables.Grid:
    return read_layout(data, _columns(kind(viewer)), options)


def read_catalogue(
    kind: type[Catalogue], viewer: Viewer, data: bytes, options: Options = GUESSED
) -> CatalogueFile:
    viewer.require(Role.STAFF)
    table = read_file(data, _columns(kind(viewer)), options)
    if len(table.records) > MOST_ABILITIES:
        raise FileTooLarge(f"A file of {kind.noun}s has at most {MOST_ABILITIES:,} rows.")
    return CatalogueFile(kind, table, digest_of(data, options))


def plan_catalogue(viewer: Viewer, file: CatalogueFile) -> Plan[CatalogueChange]:
    """Plan an import. It checks the end result, so a row may name one that comes after it."""
    viewer.require(Role.STAFF)
    catalogue = file.kind(viewer)
    stored, columns = catalogue.stored(), catalogue.columns()
    changes = list(_matched(catalogue, stored, file.table.records))
    catalogue.foresee([each.draft for each in changes])
    for change in changes:
        _fill_in(change, columns)

    plan = Plan[CatalogueChange](notices=list(file.table.notices))
    result = {each.uuid: each for each in (*stored, *(change.draft for change in changes))}
    neighbours = catalogue.neighbours(list(result.values()))
    for change in with_progress(changes, len(changes), "Checking rows"):
        if not change.errors:
            _compare(catalogue, change, columns)
        if change.differences:
            others = [each for each in neighbours(change.draft) if each.uuid != change.draft.uuid]
            _check(catalogue, change, columns, [*others, *filter(None, [change.stored])])
        if change.errors:
            plan.errors[change.row] = change.errors
        elif change.differences:
            plan.changes.append(change)
        else:
            plan.unchanged += 1
    return plan


@writing()
def import_catalogue(
    viewer: Viewer, file: CatalogueFile, *, allow_losses: bool = False, previewed: str | None = None
) -> AuditRecord:
    """Save every row or none. A changed ritual, spell or skill gets an erratum."""
    plan, catalogue, noun = plan_catalogue(viewer, file), file.kind(viewer), file.kind.noun
    plan.require_agreement(previewed, allow_losses=allow_losses)
    for each in with_progress(plan.changes, len(plan.changes), "Saving rows"):
        try:
            catalogue.save(each.draft, each.stored, each.values, each.cells.get(WHY) or DEFAULT_WHY)
        except Refusal as refusal:
            message = f"Nothing was saved. Row {each.row}: {refusal.message}"
            raise Refusal(refusal.code, message) from refusal
    return AuditRecord.objects.create(
        campaign=viewer.campaign,
        actor=viewer.member,
        action=f"{noun}s.imported",
        summary=f"Imported {noun}s: {plan.summary}",
    )


def _columns(catalogue: Catalogue) -> list[tables.Column]:
    columns = [
        tables.Column(each.heading, each.aliases, is_required=each.name == "name")
        for each in catalogue.columns()
    ]
    return [*columns, tables.Column(ID), tables.Column(WHY, ["erratum"])]


def _matched(
    catalogue: Catalogue, stored: Sequence[Any], records: Sequence[tables.Record]
) -> Iterator[CatalogueChange]:
    """A row is the one with its id, or else one of its name that no row's id has claimed."""
    by_id, ids = {str(x.uuid): x for x in stored}, {x.cells.get(ID, "").lower() for x in records}
    by_name = {name_key(each.name): each for key, each in by_id.items() if key not in ids}
    first_rows: dict[object, int] = {}
    for record in records:
        cells, errors = sound_cells(record), list(record.faults)
        name = " ".join(cells.get("name", "").split())
        old = by_id.get(cells.get(ID, "").lower()) or by_name.get(name_key(name))
        draft = copy(old) if old else catalogue.new()
        draft.name = name or draft.name
        rows = {first_rows.setdefault(key, record.row) for key in (name_key(name), draft.uuid)}
        if not name:
            errors.append(f"name: Give the {catalogue.noun}'s name.")
        elif min(rows) != record.row:
            errors.append(f"name: This {catalogue.noun} is also in row {min(rows)}. Keep one.")
        yield CatalogueChange(record.row, draft.name, old, draft, cells, errors)


def _fill_in(change: CatalogueChange, columns: Sequence[CatalogueColumn]) -> None:
    for column in columns[1:]:
        if (text := change.cells.get(column.heading)) is None:
            continue
        try:
            if column.may_be_empty or text not in ("", *DASHES):
                setattr(change.draft, column.name, column.read("" if text in DASHES else text))
        except ValueError as error:
            change.errors.append(f"{column.heading}: {error}")


def _compare(
    catalogue: Catalogue, change: CatalogueChange, columns: Sequence[CatalogueColumn]
) -> None:
    def written(column: CatalogueColumn, value: Any) -> str:
        return "" if value is None else str(column.write(value))

    change.values, change.differences = {}, []
    for column in columns:
        old = getattr(change.stored, column.name) if change.stored else None
        new = getattr(change.draft, column.name)
        before, after = written(column, old), written(column, new)
        if before != after:
            loss = catalogue.loss(change.draft, column.name, old) if change.stored else ""
            change.values[column.name] = new
            difference = Difference(column.heading, before, after, loss if after else "erased")
            change.differences.append(difference)


def _check(
    catalogue: Catalogue,
    change: CatalogueChange,
    columns: Sequence[CatalogueColumn],
    others: Sequence[Any],
) -> None:
    headings = {each.name: each.heading for each in columns}
    try:
        check_line(WHY, change.cells.get(WHY, ""), LONGEST_NOTE)
        catalogue.check(change.draft, others)
    except Refusal as refusal:
        change.errors += [
            f"{headings.get(name, name)}: {reason.replace('cannot be null', 'is required')}"
            for name, reasons in refusal.fields.items()
            for reason in reasons
        ] or [refusal.message]
    else:
        # Checking tidies it.
        _compare(catalogue, change, columns)
