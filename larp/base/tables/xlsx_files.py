"""Writing a workbook."""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache
from importlib import import_module
from typing import Any

from larp.base.tables.cells import Cell, column_letter, passes_for_text

# XML cannot hold these, so a workbook spells them _x001B_, and escapes that spelling in turn.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


@cache
def _openpyxl() -> Any:
    """Import openpyxl on first use, since it is large and most runs never see a workbook."""
    return import_module("openpyxl")


def write_xlsx(title: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """A workbook of one sheet, in which text is stored as text and never as a formula."""
    workbook = _openpyxl().Workbook(write_only=True)
    sheet = workbook.create_sheet(title)
    sheet.freeze_panes = "A2"
    for index in range(len(header)):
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
