import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from functools import cache
from importlib import import_module
from itertools import islice
from typing import Any
from zipfile import ZipFile

from larp.base.tables.cells import Cell, Unreadable, passes_for_text, tidy
from larp.base.tables.limits import (
    HEADER_WITHIN,
    LARGEST_UNPACKED,
    MOST_COLUMNS,
    MOST_ROWS,
    TableError,
    TableTooLarge,
    too_many_rows,
)

_LAST_ROW = 1_048_576
# XML cannot hold these, so a workbook spells them _x001B_, and escapes that spelling in turn.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2}|FFF[EF])_")
_MERGED = re.compile(rb'<mergeCell ref="([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)"')
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)


@cache
def _openpyxl() -> Any:
    """Import openpyxl on first use, since it is large and most runs never see a workbook."""
    return import_module("openpyxl")


def column_letter(number: int) -> str:
    return str(_openpyxl().utils.get_column_letter(number))


def write_xlsx(title: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """A workbook of one sheet, in which text is stored as text and never as a formula."""
    workbook = _openpyxl().Workbook(write_only=True)
    sheet = workbook.create_sheet(title)
    sheet.freeze_panes = "A2"
    for index in range(1, len(header) + 1):
        sheet.column_dimensions[column_letter(index)].width = 22
    headings = [_text_cell(sheet, heading) for heading in header]
    for heading in headings:
        heading.font = _openpyxl().styles.Font(bold=True)
    sheet.append(headings)
    for row in rows:
        sheet.append([_written(sheet, cell) for cell in row])
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def _written(sheet: Any, cell: Cell) -> Any:
    if isinstance(cell, datetime):
        # A workbook knows no time zones, so it gets the time on the clock.
        return cell.replace(tzinfo=None, microsecond=0)
    return _text_cell(sheet, cell) if isinstance(cell, str) else cell


def _text_cell(sheet: Any, text: str) -> Any:
    escaped = _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
    cell = _openpyxl().cell.WriteOnlyCell(sheet, escaped.replace("\r\n", "\n") or None)
    if not passes_for_text(text):
        cell.data_type = "s"
        # So that it is still text after someone has edited it.
        cell.number_format = "@"
    return cell


@contextmanager
def _explaining_damage() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except TableError:
        raise
    # openpyxl lets through whatever zipfile, zlib, the XML parser or its own code raises.
    except Exception as error:
        raise TableError(
            "The file is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV."
        ) from error


def _check_archive(archive: ZipFile) -> None:
    # zipfile never unpacks more than a part declares.
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise TableTooLarge(
            f"The workbook unpacks to more than {LARGEST_UNPACKED >> 20} MB. "
            "Copy the table alone into a new workbook, or save it as CSV."
        )
    if {"content.xml", "Index/Document.iwa"} & set(archive.namelist()):
        raise TableError("This is an OpenDocument or Numbers file. Save it as XLSX or CSV.")
    # Merely opening a long workbook takes seconds.
    sheets = [name for name in archive.namelist() if name.startswith("xl/worksheets/sheet")]
    if sheets and all(_is_too_long(archive.read(name)) for name in sheets):
        raise too_many_rows()


def _check_sheet(xml: bytes) -> None:
    """Refuse a sheet for faults that show at once, where openpyxl would be slow or miss them."""
    if _is_too_long(xml):
        raise too_many_rows()
    if cell := _UNCALCULATED.search(xml):
        raise TableError(
            f"Cell {cell[1].decode()} holds a spreadsheet formula with no saved result. "
            "Open the file in a spreadsheet program and save it again."
        )


def _is_too_long(xml: bytes) -> bool:
    filled = sum(b"</v>" in row or b"</t>" in row for row in xml.split(b"</row>"))
    return filled > MOST_ROWS + HEADER_WITHIN


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    # Many programs state a sheet's size wrongly.
    sheet.reset_dimensions()
    for number, cells in enumerate(islice(sheet.iter_rows(), _LAST_ROW), 1):
        if cells and any(values := [_value(cell) for cell in cells[:MOST_COLUMNS]]):
            yield number, values


def _value(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return Unreadable(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, int) and re.fullmatch("0+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return tidy(_ESCAPE.sub(lambda match: chr(int(match[1], 16)), str(value)))


def _fill_merged_cells(rows: Sequence[tuple[int, list[str]]], xml: bytes) -> None:
    """Copy a cell that is merged down over several rows into each of them."""
    last_rows: dict[int, dict[int, int]] = {}
    for letters, first, last in _MERGED.findall(xml):
        column = _openpyxl().utils.column_index_from_string(letters.decode()) - 1
        last_rows.setdefault(int(first), {})[column] = int(last)
    running: dict[int, tuple[int, str]] = {}
    for number, cells in rows:
        running = {column: run for column, run in running.items() if run[0] >= number}
        for column, (_, text) in running.items():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = text
        for column, last in last_rows.get(number, {}).items():
            if column < len(cells):
                running[column] = last, cells[column]
