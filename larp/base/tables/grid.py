"""From a file, as people really save them, to headings and rows of text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from larp.base.tables.cells import Row, Sheet, Unreadable, column_letter, quote
from larp.base.tables.csv_files import read_csv
from larp.base.tables.headers import HeaderFinder, width
from larp.base.tables.limits import (
    LARGEST_FILE,
    MOST_COLUMNS,
    MOST_ROWS,
    TableError,
    too_many_bytes,
    too_many_rows,
)
from larp.base.tables.workbooks import is_workbook, read_workbook

WHOLE_ROW = -1

_FIRST_ROWS = 10
_SUM = re.compile(r"((grand |sub ?)?totals?|sum|averages?):?", re.IGNORECASE)
# Such as "26", "$4.50" or "5 characters".
_FIGURE = re.compile(r"[\W\d]+|\d+ \w+")
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed",
    b"{\\rtf": "rich text",
    b"SQLite format": "a database",
}


@dataclass(frozen=True)
class GridRow:
    number: int
    # One for each heading.
    cells: list[str]
    # Why a cell cannot be trusted, by its index, worded to follow "Heading: ". A fault of the
    # whole row is a sentence, under WHOLE_ROW.
    faults: dict[int, str]


@dataclass(frozen=True)
class Grid:
    """One sheet's table. Rows are numbered as a spreadsheet shows them."""

    # Those that hold anything. A CSV file has none, and its `sheet` is "".
    sheets: list[str]
    sheet: str
    header_row: int
    # For choosing another header.
    first_rows: list[tuple[int, list[str]]]
    # Distinct, and never blank.
    headings: list[str]
    rows: list[GridRow]
    # What was guessed or left out.
    notices: list[str]
    # For each heading, its column's letter and what the header has there.
    sources: list[tuple[str, str]] = field(default_factory=list)


def read_grid(
    data: bytes,
    is_known: Callable[[str], bool],
    *,
    sheet: str | None = None,
    header_row: int | None = None,
    is_enough: Callable[[Sequence[str]], bool] = bool,
) -> Grid:
    """Read CSV, XLSX, XLS or ODS, told apart by content. Raises TableError, and nothing else.

    The sheet and the header row are guessed unless given. `is_known` says whether a cell reads like
    a heading, and `is_enough` whether a row has every heading that the caller cannot do without.
    """
    finder = HeaderFinder(is_known, is_enough)
    sheets = [each for each in _read_sheets(data, finder) if each.rows or each.refusal]
    chosen = _choose_sheet(sheets, sheet, finder)
    if chosen.refusal:
        raise chosen.refusal
    header = finder.find(chosen.rows)[0] if header_row is None else _row(chosen, header_row)
    body, passed_over = _body(chosen.rows, header)
    used = {index for _, cells in [header, *body] for index, cell in enumerate(cells) if cell}
    columns = sorted(used)
    sources = [
        (column_letter(index), text)
        for index, text in zip(columns, _pick(header, columns), strict=True)
    ]
    first_rows = chosen.rows[: max(_FIRST_ROWS, chosen.rows.index(header) + 1)]
    return Grid(
        sheets=[each.name for each in sheets if each.name],
        sheet=chosen.name,
        header_row=header[0],
        first_rows=[(n, list(cells)) for n, cells in first_rows[:_FIRST_ROWS]]
        + [(n, list(cells)) for n, cells in first_rows[_FIRST_ROWS:][-1:]],
        headings=_headings(sources),
        rows=[_grid_row(row, columns, None if chosen.name else len(header[1])) for row in body],
        notices=chosen.notices + _other_sheets(sheets, chosen) + passed_over + _far_cells(chosen),
        sources=sources,
    )


def _read_sheets(data: bytes, finder: HeaderFinder) -> list[Sheet]:
    if len(data) > LARGEST_FILE:
        raise too_many_bytes()
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise TableError(f"This file is {kind}. Save the table as XLSX or CSV.")
    return read_workbook(data) if is_workbook(data) else [read_csv(data, finder)]


def _choose_sheet(sheets: list[Sheet], name: str | None, finder: HeaderFinder) -> Sheet:
    if not sheets:
        raise TableError("The file is empty.")
    if name:
        for sheet in sheets:
            if sheet.name == name:
                return sheet
        if not sheets[0].name:
            raise TableError(f"This is a CSV file, so it has no sheet {quote(name)}.")
        raise TableError(f"No sheet named {quote(name)} holds anything. Choose {_names(sheets)}.")

    def likelihood(sheet: Sheet) -> tuple[int, ...]:
        if not sheet.rows:
            # Nothing is known of it, so it yields only to a sheet with a known heading.
            return not sheet.is_hidden, False, False, 0, True, True
        header, score = finder.find(sheet.rows)
        is_enough = score.is_enough and score.known > 0
        has_data = header is not sheet.rows[-1]
        is_table = has_data and width(header) > 1
        return not sheet.is_hidden, is_enough, is_enough and has_data, score.known, is_table

    return max(sheets, key=likelihood)


def _row(sheet: Sheet, number: int) -> Row:
    for row in sheet.rows:
        if row[0] == number:
            return row
    raise TableError(f"Row {number} is empty. Choose the row that names the columns.")


def _body(rows: Sequence[Row], header: Row) -> tuple[list[Row], list[str]]:
    """The rows of data, and notices of the others."""
    above = [number for number, _ in rows if number < header[0]]
    below = rows[len(above) + 1 :]
    if len(below) > MOST_ROWS:
        raise too_many_rows()
    # Tables that were pasted together repeat their header.
    repeats = {number for number, cells in below if cells == header[1] and width(header) > 1}
    sums = {number for number, cells in below if _is_sum(cells)}
    notices = [
        left_out(numbers, reason)
        for numbers, reason in [
            (above, f"the headings are in row {header[0]}"),
            (sorted(repeats), "the headings are repeated there"),
            (sorted(sums), "the other rows seem to be added up there"),
        ]
        if numbers
    ]
    return [row for row in below if row[0] not in repeats and row[0] not in sums], notices


def _is_sum(cells: Sequence[str]) -> bool:
    filled = filter(None, cells)
    return bool(_SUM.fullmatch(next(filled))) and all(map(_FIGURE.fullmatch, filled))


def left_out(numbers: Sequence[int], reason: str) -> str:
    """The notice of rows that are not read."""
    rows = _listed([str(number) for number in numbers], "and")
    which = f"Row {rows} is" if len(numbers) == 1 else f"Rows {rows} are"
    return f"{which} left out, as {reason}."


def _listed(words: Sequence[str], joint: str) -> str:
    *first, last = words if len(words) <= 10 else [*words[:9], f"{len(words) - 9:,} more"]
    return f"{', '.join(first)} {joint} {last}" if first else last


def _names(sheets: Sequence[Sheet], joint: str = "or") -> str:
    return _listed([quote(sheet.name) for sheet in sheets], joint)


def _other_sheets(sheets: Sequence[Sheet], chosen: Sheet) -> list[str]:
    others = [sheet for sheet in sheets if sheet is not chosen]
    return [f"The sheet {quote(chosen.name)} is read, and not {_names(others)}."] if others else []


def _far_cells(sheet: Sheet) -> list[str]:
    last = column_letter(MOST_COLUMNS - 1)
    notice = f"Only the first {MOST_COLUMNS} columns are read. What is after {last} is left out."
    return [notice] if sheet.is_too_wide else []


def _pick(row: Row, columns: Sequence[int]) -> list[str]:
    cells, count = row[1], len(row[1])
    return [cells[index] if index < count else "" for index in columns]


def _headings(sources: Sequence[tuple[str, str]]) -> list[str]:
    headings: dict[str, str] = {}
    for letter, text in sources:
        heading = text or f"Column {letter}"
        while heading.casefold() in headings:
            heading += f" (column {letter})"
        headings[heading.casefold()] = heading
    return list(headings.values())


def _grid_row(row: Row, columns: Sequence[int], csv_width: int | None) -> GridRow:
    cells = _pick(row, columns)
    faults = {index: cell.fault for index, cell in enumerate(cells) if type(cell) is Unreadable}
    if csv_width is not None and (extra := next(filter(None, row[1][csv_width:]), None)):
        faults[WHOLE_ROW] = (
            f"{quote(extra)} is beyond the header's last column. "
            "Put quote marks around any cell that holds the separator."
        )
    return GridRow(row[0], cells, faults)
