"""Writing a workbook of one sheet, row by row, straight into its zip file.

No library does this both quickly and everywhere: those in Python that can format a cell take five
times as long or more, and the compiled ones lack wheels for some laptops.
"""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from html import escape
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from larp.base.tables.cells import Cell, column_letter, passes_for_text
from larp.base.tables.limits import LONGEST_WRITTEN, MOST_WRITTEN_ROWS, too_many_to_write

# XML cannot hold these, so a workbook spells them _x001B_, and escapes that spelling in turn.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_EPOCH, _DAY = datetime.fromisoformat("1899-12-30"), timedelta(days=1)

_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_LINK = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"

# Places in `cellXfs`. One is added to the first two for text that must not be converted.
_PLAIN, _BOLD, _DATE = 0, 2, 4
_STYLES = f"""<styleSheet xmlns="{_MAIN}">
<numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy-mm-dd h:mm:ss"/></numFmts>
<fonts count="2">
<font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font>
</fonts>
<fills count="2">
<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
</fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="5">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>
<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>"""
_FIXED_PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}.worksheet+xml"/>
<Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/>
</Types>""",
    "_rels/.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_LINK}/officeDocument" Target="xl/workbook.xml"/>
</Relationships>""",
    "xl/_rels/workbook.xml.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_LINK}/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="{_LINK}/styles" Target="styles.xml"/>
</Relationships>""",
    "xl/styles.xml": _STYLES,
}
_WORKBOOK = f"""<workbook xmlns="{_MAIN}" xmlns:r="{_LINK}">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="{{title}}" sheetId="1" r:id="rId1"/></sheets>
</workbook>"""
_SHEET_START = f"""<worksheet xmlns="{_MAIN}">
<sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews>
<cols><col min="1" max="{{columns}}" width="22" customWidth="1"/></cols>
<sheetData>"""
_SHEET_END = "</sheetData></worksheet>"


def write_xlsx(
    title: str, header: Sequence[str], rows: Iterable[Sequence[Cell]], file: IO[bytes]
) -> None:
    """Write a workbook in which text is stored as text, and never as a formula.

    Raises TableTooLarge at a row that no spreadsheet would show.
    """
    letters = [column_letter(index) for index in range(len(header))]
    # Names and reasons repeat from row to row.
    plain = lru_cache(maxsize=4096)(_cell)
    with ZipFile(file, "w", ZIP_DEFLATED) as package:
        parts = _FIXED_PARTS | {"xl/workbook.xml": _WORKBOOK.format(title=escape(title))}
        for name, markup in parts.items():
            package.writestr(name, _XML + markup)
        part = package.open("xl/worksheets/sheet1.xml", "w")
        with io.TextIOWrapper(part, "utf-8", newline="") as sheet:
            sheet.write(_XML + _SHEET_START.format(columns=len(header)))
            sheet.write(_row(1, letters, [_text(heading, _BOLD) for heading in header]))
            for number, row in enumerate(rows, 2):
                if number > MOST_WRITTEN_ROWS:
                    raise too_many_to_write()
                cells = [_moment(x) if isinstance(x, datetime) else plain(x) for x in row]
                sheet.write(_row(number, letters, cells))
            sheet.write(_SHEET_END)


def _row(number: int, letters: Sequence[str], cells: Sequence[str]) -> str:
    """Each of `cells` is the markup that follows the cell's address, or empty for no cell."""
    row = str(number)
    filled = [f'<c r="{at}{row}"{x}</c>' for at, x in zip(letters, cells, strict=True) if x]
    return f'<row r="{row}">{"".join(filled)}</row>'


def _cell(value: str | int | None) -> str:
    if isinstance(value, int):
        return f"><v>{value:d}</v>"
    return _text(value, _PLAIN) if value else ""


def _moment(moment: datetime) -> str:
    # A workbook knows no time zones, so it gets the time on the clock.
    days = (moment.replace(tzinfo=None, microsecond=0) - _EPOCH) / _DAY
    return f' s="{_DATE}"><v>{days}</v>'


def _text(text: str, style: int) -> str:
    # With the format for text, it is still text after someone has edited it.
    style += not passes_for_text(text)
    text = text[:LONGEST_WRITTEN].replace("\r\n", "\n")
    text = escape(_NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text), quote=False)
    return f' s="{style}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is>'
