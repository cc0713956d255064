"""From a file to records by column name, for an import whose columns are fixed."""

from collections.abc import Sequence
from dataclasses import dataclass

from larp.base.tables.cells import quote
from larp.base.tables.grid import WHOLE_ROW, Grid, GridRow, read_grid
from larp.base.tables.headers import Column, Headings
from larp.base.tables.limits import TableError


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


def read_table(
    data: bytes,
    columns: Sequence[Column],
    *,
    sheet: str | None = None,
    header_row: int | None = None,
) -> Table:
    """Read the columns from whatever `read_grid` reads. Raises TableError, and nothing else."""
    headings = Headings(columns)
    grid = read_grid(
        data, headings.knows, sheet=sheet, header_row=header_row, is_enough=headings.has_required
    )
    places = _places(grid, headings)
    records = [_record(row, places) for row in grid.rows]
    records = [record for record in records if record.faults or any(record.cells.values())]
    return Table(list(places), records, _unread_columns(grid, places) + grid.notices)


def _places(grid: Grid, headings: Headings) -> dict[str, int]:
    header = [text for _, text in grid.sources if text]
    if not headings.has_required(header):
        raise TableError(
            f"No column is headed {' and '.join(map(quote, headings.required))}. "
            f"Row {grid.header_row} has {', '.join(map(quote, header[:10]))}. "
            "Add or mend the row that names the columns."
        )
    places: dict[str, int] = {}
    for index, (letter, text) in enumerate(grid.sources):
        if name := headings.name_of(text):
            if name in places:
                raise TableError(
                    f"Row {grid.header_row}: columns {grid.sources[places[name]][0]} and {letter} "
                    f"both mean {quote(name)}. Remove or rename one."
                )
            places[name] = index
    return places


def _record(row: GridRow, places: dict[str, int]) -> Record:
    faults = [f"{name}: {row.faults[at]}" for name, at in places.items() if at in row.faults]
    if WHOLE_ROW in row.faults:
        faults.append(row.faults[WHOLE_ROW])
    return Record(row.number, {name: row.cells[at] for name, at in places.items()}, faults)


def _unread_columns(grid: Grid, places: dict[str, int]) -> list[str]:
    names = [
        quote(text) if text else f"{letter} (no heading)"
        for index, (letter, text) in enumerate(grid.sources)
        if index not in places.values() and any(row.cells[index] for row in grid.rows)
    ]
    return [f"These columns are not read: {', '.join(names)}."] if names else []
