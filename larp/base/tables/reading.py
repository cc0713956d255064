"""From a file, as people really save them, to records by column name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from larp.base.tables.cells import ErrorValue, quote
from larp.base.tables.csv_files import read_csv
from larp.base.tables.decoding import decode
from larp.base.tables.headers import Column, Headings, Row
from larp.base.tables.limits import (
    HEADER_WITHIN,
    LARGEST_FILE,
    MOST_ROWS,
    TableError,
    too_many_bytes,
    too_many_rows,
)
from larp.base.tables.xlsx_files import column_letter, read_xlsx

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (XLS), or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed",
    b"{\\rtf": "rich text",
    b"SQLite format": "a database",
}


@dataclass(frozen=True)
class Record:
    """A row under the header, with a cell for each known column that the file has."""

    row: int
    cells: dict[str, str]
    # Why the cells cannot be trusted, if they cannot.
    faults: list[str]


@dataclass(frozen=True)
class Table:
    columns: list[str]
    records: list[Record]
    # What was guessed or left out.
    notices: list[str]


def read_table(data: bytes, columns: Sequence[Column]) -> Table:
    """Read CSV or XLSX, told apart by content. Raises TableError, and nothing else."""
    if len(data) > LARGEST_FILE:
        raise too_many_bytes()
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise TableError(f"This file is {kind}. Save the table as XLSX or CSV.")
    headings = Headings(columns)
    if data.startswith(b"PK\x03\x04"):
        return _table(iter(read_xlsx(data, headings)), headings, [], is_csv=False)
    text, notices = decode(data)
    return _table(read_csv(text, headings), headings, notices, is_csv=True)


def _table(rows: Iterator[Row], headings: Headings, notices: list[str], *, is_csv: bool) -> Table:
    head = list(islice(rows, HEADER_WITHIN))
    start = _find_header(head, headings)
    header = head[start][1]
    places = _places(head[start], headings)
    body = list(islice(chain(head[start + 1 :], rows), MOST_ROWS + 1))
    if len(body) > MOST_ROWS:
        raise too_many_rows()
    records = [
        _record(row, places, len(header) if is_csv else None)
        for row in body
        # Tables that were pasted together repeat their header.
        if len(places) == 1 or list(row[1]) != list(header)
    ]
    records = [record for record in records if record.faults or any(record.cells.values())]
    return Table(list(places), records, notices + _unread_columns(header, body, places))


def _find_header(head: Sequence[Row], headings: Headings) -> int:
    if not head:
        raise TableError("The file is empty.")
    scores = [headings.score(cells) for _, cells in head]
    start = scores.index(max(scores))
    if not scores[start][0]:
        number, cells = head[start]
        found = ", ".join(quote(cell) for cell in cells[:10] if cell)
        raise TableError(
            f"No column is headed {' and '.join(map(quote, headings.required))}. "
            f"Row {number} has {found}. Add or mend the row that names the columns."
        )
    # A title can read like the header of a table with one column.
    return start + 1 if scores[start + 1 : start + 2] == [scores[start]] else start


def _places(header: Row, headings: Headings) -> dict[str, int]:
    number, cells = header
    places: dict[str, int] = {}
    for index, cell in enumerate(cells):
        if name := headings.name_of(cell):
            if name in places:
                first, second = column_letter(places[name] + 1), column_letter(index + 1)
                raise TableError(
                    f"Row {number}: columns {first} and {second} both mean {quote(name)}. "
                    "Remove or rename one."
                )
            places[name] = index
    return places


def _record(row: Row, places: dict[str, int], width: int | None) -> Record:
    number, cells = row
    values = {name: cells[index] if index < len(cells) else "" for name, index in places.items()}
    faults = [
        f"{name}: the spreadsheet shows the error {value} here."
        for name, value in values.items()
        if isinstance(value, ErrorValue)
    ]
    if width is not None and (extra := next(filter(None, cells[width:]), None)):
        faults.append(
            f"{quote(extra)} is beyond the header's last column. "
            "Put quote marks around any cell that holds the separator."
        )
    return Record(number, values, faults)


def _unread_columns(
    header: Sequence[str], body: Sequence[Row], places: dict[str, int]
) -> list[str]:
    filled = {index for _, cells in body for index, cell in enumerate(cells) if cell}
    names = [
        quote(header[index])
        if index < len(header) and header[index]
        else f"{column_letter(index + 1)} (no heading)"
        for index in sorted(filled - set(places.values()))
    ]
    return [f"These columns are not read: {', '.join(names)}."] if names else []
