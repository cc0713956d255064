"""The process in which calamine reads a workbook, from standard input.

It answers in pickles: a refusal, or else a list of the sheets without their rows, and then each
sheet from the one that its argument numbers. If it fails in any other way, the file is damaged.
"""

import faulthandler
import io
import pickle
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, time
from functools import lru_cache
from typing import Any
from zipfile import ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from larp.base.tables import limits
from larp.base.tables.cells import Row, Sheet, Unreadable, column_letter, quote, tidy
from larp.base.tables.limits import COPY_THE_TABLE, MOST_COLUMNS, TableError, TableTooLarge
from larp.base.tables.workbook_markup import Marks, Markup, OdsMarkup, XlsxMarkup
from larp.base.tables.workbooks import OLD_OFFICE

_HAS_PASSWORD = "The workbook has a password. Save a copy without one."
# The records BOF, perhaps WRITEPROT, and FILEPASS.
_LOCKED_XLS = re.compile(rb"\x09\x08\x10\x00.{16}(\x86\x00\x00\x00)?\x2f\x00", re.DOTALL)
# What a cell counts for against the limit on text, besides its letters.
_CELL_SIZE = 4

_tidy = lru_cache(10_000)(tidy)


def _answers(data: bytes, first_sheet: int) -> Iterator[object]:
    try:
        markup = _markup(data)
        workbook = _open(data, markup)
    except TableError as refusal:
        yield refusal
        return
    sheets = [
        Sheet(
            each.name,
            is_hidden=each.visible != SheetVisibleEnum.Visible or each.name in markup.hidden,
        )
        for each in workbook.sheets_metadata
        if each.typ == SheetTypeEnum.WorkSheet
    ]
    yield sheets
    room = limits.MOST_TEXT
    for sheet in map(replace, sheets[first_sheet:]):
        room -= _fill(sheet, workbook, markup, room)
        yield sheet


def _markup(data: bytes) -> Markup:
    """The workbook's XML, if it has any. Refuses what is too large, or is no workbook."""
    if data.startswith(OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data or _LOCKED_XLS.search(data):
            raise TableError(_HAS_PASSWORD)
        return Markup()
    archive = ZipFile(io.BytesIO(data))
    names = archive.namelist()
    if sum(part.file_size for part in archive.infolist()) > limits.LARGEST_UNPACKED:
        raise TableTooLarge(
            f"The workbook unpacks to more than {limits.LARGEST_UNPACKED >> 20} MB. "
            + COPY_THE_TABLE
        )
    if "mimetype" in names and b"opendocument.spreadsheet" in archive.read("mimetype"):
        if "content.xml" not in names or b"encryption-data" in archive.read(OdsMarkup.MANIFEST):
            raise TableError(_HAS_PASSWORD)
        return OdsMarkup(archive)
    if XlsxMarkup.WORKBOOK in names:
        return XlsxMarkup(archive)
    if "xl/workbook.bin" in names:
        return Markup()
    kind = "a Numbers file" if "Index/Document.iwa" in names else "a document or a ZIP archive"
    raise TableError(f"This is {kind}. Save the table as XLSX, ODS or CSV.")


def _open(data: bytes, markup: Markup) -> CalamineWorkbook:
    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError:
        # It tries each format in turn, and does not say why the right one failed.
        if isinstance(markup, OdsMarkup) and markup.largest_span() > limits.MOST_SPANNED:
            raise limits.too_many_cells("A sheet") from None
        raise


def _fill(sheet: Sheet, workbook: CalamineWorkbook, markup: Markup, room: int) -> int:
    """Give the sheet its rows, and perhaps a refusal. Returns how much room they took."""
    has_merges = not isinstance(markup, OdsMarkup)
    try:
        source = workbook.get_sheet_by_name(sheet.name, load_merged_cells=has_merges)
    except CalamineError as error:
        refuse = limits.too_many_cells if "Cell limit" in str(error) else limits.damaged_workbook
        sheet.refusal = refuse(f"The sheet {quote(sheet.name)}")
        return 0
    marks = markup.marks(sheet.name)
    if has_merges:
        marks.merged = {first: last[0] for first, last in source.merged_cell_ranges}
    size = 0
    for row in _rows(source, marks, sheet):
        size += sum(map(len, row[1])) + _CELL_SIZE * len(row[1])
        if size > room:
            sheet.refusal = TableTooLarge(f"The workbook holds too much text. {COPY_THE_TABLE}")
        elif len(sheet.rows) == limits.MOST_ROWS + limits.HEADER_WITHIN:
            sheet.refusal = limits.too_many_rows()
        if sheet.refusal:
            # Its first rows still show whether it is the sheet that was meant.
            del sheet.rows[limits.HEADER_WITHIN :]
            return sum(len(cell) + _CELL_SIZE for _, cells in sheet.rows for cell in cells)
        sheet.rows.append(row)
    if marks.uncalculated:
        index, column = marks.uncalculated
        sheet.refusal = TableError(
            f"Cell {column_letter(column)}{index + 1} holds a spreadsheet formula with no saved "
            f"result, in the sheet {quote(sheet.name)}. Open the file in a spreadsheet program "
            "and save it again."
        )
    elif sheet.is_too_wide and not sheet.rows:
        sheet.refusal = TableTooLarge(
            f"The sheet {quote(sheet.name)} has nothing in its first {MOST_COLUMNS} columns, "
            f"and only those are read. {COPY_THE_TABLE}"
        )
    return size


def _rows(source: CalamineSheet, marks: Marks, sheet: Sheet) -> Iterator[Row]:
    """The rows that hold anything. A cell that is merged down is copied into each of its rows."""
    # calamine starts at the first row, but at the first column that is in use.
    margin = [""] * (source.start or (0, 0))[1]
    shown = max(MOST_COLUMNS - len(margin), 0)
    merging: dict[int, tuple[int, str]] = {}
    merged_rows = {index for index, _ in marks.merged}
    rows: Iterator[Any] = source.iter_rows(preserve_errors=True)
    for index, values in enumerate(rows):
        if not _holds_anything(values):
            continue
        sheet.is_too_wide |= _holds_anything(values[shown:])
        cells = margin[:MOST_COLUMNS] + [_text(value) for value in values[:shown]]
        if not any(cells):
            continue
        for column, digits in marks.digits.get(index, {}).items():
            if column < len(cells) and cells[column].isdecimal():
                cells[column] = cells[column].zfill(digits)
        merging = {column: run for column, run in merging.items() if run[0] >= index}
        for column, (_, text) in merging.items():
            cells[column] = text
        if index in merged_rows:
            for column, text in enumerate(cells):
                if last := marks.merged.get((index, column)):
                    merging[column] = last, text
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield index + 1, cells


def _holds_anything(values: Sequence[object]) -> bool:
    return values.count("") < len(values)


def _text(value: object) -> str:
    if isinstance(value, str):
        return _tidy(value)
    if isinstance(value, float):
        # A spreadsheet shows 15 digits, and so hides the dust of its arithmetic.
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, CellError):
        return Unreadable(value.value or "#ERROR!")
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value)


def _limit_this_process() -> None:
    # The server stops it sooner, unless the server has died.
    faulthandler.dump_traceback_later(limits.MOST_SECONDS * 2, exit=True)
    # Only Linux can refuse memory outright. Elsewhere the server's watch must do.
    if sys.platform == "linux":
        import resource  # noqa: PLC0415

        # A lower limit may be in force already.
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_AS, (limits.MOST_MEMORY, limits.MOST_MEMORY))


if __name__ == "__main__":
    _limit_this_process()
    for answer in _answers(sys.stdin.buffer.read(), int(sys.argv[1])):
        sys.stdout.buffer.write(pickle.dumps(answer))
        sys.stdout.buffer.flush()
