"""Formulas as a file gives them. Reading one takes no lock and asks the database nothing."""

import re
from dataclasses import dataclass, field
from typing import Any

from dueling.rules.duelist import MOST_FORMULAS
from larp.base import tables
from larp.base.refusals import Invalid
from larp.base.tables import Column, quote
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.checks import read_note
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

_COLUMNS = [
    Column("code", ["codes", "formula code"], is_required=True),
    Column("name", ["formula", "formula name", "summon"]),
    Column("movement", ["move", "moves", "betza"]),
    Column("cost", ["price"]),
    Column("limit", ["copies"]),
    Column("type"),
    Column("rarity"),
    Column("icon"),
    Column("flavour", ["flavor", "flavour text", "flavor text"]),
    Column("why", ["reason", "erratum"]),
]


@dataclass
class FormulaRow:
    number: int
    errors: list[str]
    # What the row says. An empty cell says nothing, except of the flavour.
    values: dict[str, Any] = field(default_factory=dict)
    why: str = ""


@dataclass(frozen=True)
class FormulaFile:
    rows: list[FormulaRow]
    notices: list[str]
    digest: str

    def __str__(self) -> str:
        # Part of an operation's fingerprint.
        return f"formulas {self.digest}"


def formulas_layout(viewer: Viewer, data: bytes, options: Options = GUESSED) -> tables.Grid:
    return read_layout(data, _COLUMNS, options)


def read_formulas(viewer: Viewer, data: bytes, options: Options = GUESSED) -> FormulaFile:
    """Read a table of formulas, or refuse the file. A row's faults stay on that row."""
    viewer.require(Role.STAFF)
    table = read_file(data, _COLUMNS, options)
    if len(table.records) > MOST_FORMULAS:
        raise FileTooLarge(
            f"The file has {len(table.records):,} rows, "
            f"and a campaign has at most {MOST_FORMULAS} formulas."
        )
    rows = [_row(record) for record in table.records]
    return FormulaFile(rows, table.notices, digest_of(data, options))


def _row(record: tables.Record) -> FormulaRow:
    row = FormulaRow(record.row, list(record.faults))
    for column, text in sound_cells(record).items():
        try:
            if column == "why":
                row.why = read_note(text)
            elif column == "flavour" or text not in ("", *DASHES):
                row.values[column] = _value(column, text)
        except ValueError as error:
            row.errors.append(f"{column}: {error}")
        except Invalid as refusal:
            row.errors.append(f"{column}: {refusal.fields['note'][0]}")
    return row


def _value(column: str, text: str) -> object:
    if column in ("cost", "limit"):
        return tables.parse_whole_number(text)
    if column == "movement" and re.fullmatch(r"-\d+([.,]\d)?", text):
        raise ValueError(
            f"{quote(text)} is what a spreadsheet makes of a leap such as (4,1). "
            "Type it again with an apostrophe before it."
        )
    return text
