"""What calamine does not tell about a workbook, read from its XML.

Parsing that in Python is slow, so each part is first searched for any sign of what is wanted.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from larp.base.tables.cells import column_index

# A row and a column, counted from 0.
Place = tuple[int, int]

_PADDED_FORMAT = re.compile(rb"""formatCode=["']00+["']""")
_FORMULA_WITHOUT_VALUE = re.compile(rb"(?:/|:)f>(?!\s*<(?:\w+:)?v>[^<])|[<:]f [^<>]*/>(?!<v>[^<])")
_MERGE_OR_BARE_FORMULA = re.compile(rb'rows-spanned="(?!1")|:formula="[^<>]*/>')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_HIDING = f"*[@{_TABLE}display='false']"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


@dataclass
class Marks:
    """Of one sheet."""

    # The first formula that has no saved result, and so would pass for an empty cell.
    uncalculated: Place | None = None
    # By row and then column, how many digits a number is padded to, as 42 is in 0042.
    digits: dict[int, dict[int, int]] = field(default_factory=dict)
    # The last row of each merged cell.
    merged: dict[Place, int] = field(default_factory=dict)


class Markup:
    """Of a workbook that has no XML."""

    hidden: frozenset[str] = frozenset()

    def marks(self, sheet: str) -> Marks:
        return Marks()


class XlsxMarkup(Markup):
    """Namespaces are ignored, since strict workbooks have their own."""

    WORKBOOK = "xl/workbook.xml"

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._parts = {name.lower(): name for name in archive.namelist()}
        links = fromstring(self._read("_rels/workbook.xml.rels"))
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        self._paths = {
            sheet.get("name"): targets.get(value, "")
            for sheet in fromstring(archive.read(self.WORKBOOK)).iterfind("{*}sheets/*")
            for key, value in sheet.items()
            if key.endswith("}id")
        }
        self._digits = self._padded_styles()

    def _read(self, path: str) -> bytes:
        name = self._parts.get(f"xl/{path.lower().lstrip('/').removeprefix('xl/')}")
        return self._archive.read(name) if name else b""

    def _padded_styles(self) -> dict[str, int]:
        xml = self._read("styles.xml")
        if not _PADDED_FORMAT.search(xml):
            return {}
        styles = fromstring(xml)
        digits = {
            each.get("numFmtId"): len(code)
            for each in styles.iterfind("{*}numFmts/*")
            if re.fullmatch("00+", code := each.get("formatCode", ""))
        }
        return {
            str(index): digits[style.get("numFmtId")]
            for index, style in enumerate(styles.iterfind("{*}cellXfs/*"))
            if style.get("numFmtId") in digits
        }

    def marks(self, sheet: str) -> Marks:
        marks, xml = Marks(), self._read(self._paths.get(sheet, ""))
        if xml and (self._digits or _FORMULA_WITHOUT_VALUE.search(xml)):
            for (row, column), cell in _xlsx_cells(xml):
                kind = cell.get("t", "n")
                if kind == "n" and (digits := self._digits.get(cell.get("s", "0"))):
                    marks.digits.setdefault(row, {})[column] = digits
                parts = {part.tag.rpartition("}")[2]: part.text for part in cell}
                if "f" in parts and not parts.get("v") and kind not in ("str", "inlineStr"):
                    marks.uncalculated = marks.uncalculated or (row, column)
        return marks


def _xlsx_cells(xml: bytes) -> Iterator[tuple[Place, Element]]:
    """The cells that have content. A row or a cell with no address follows the one before."""
    number = 0
    for _, element in iterparse(io.BytesIO(xml)):
        if element.tag.endswith("}row"):
            number, column = int(element.get("r", number + 1)), -1
            for cell in element:
                letters = cell.get("r", "").rstrip("0123456789")
                column = column_index(letters) if letters else column + 1
                if len(cell):
                    yield (number - 1, column), cell
            element.clear()


class OdsMarkup(Markup):
    MANIFEST = "META-INF/manifest.xml"

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._marks: dict[str, Marks] = {}
        xml = archive.read("content.xml")
        if _MERGE_OR_BARE_FORMULA.search(xml) or b'display="false"' in xml:
            self._parse(xml)

    def marks(self, sheet: str) -> Marks:
        return self._marks.get(sheet, Marks())

    def largest_span(self) -> int:
        """The most cells that any sheet has from A1 to its last filled row and column."""
        return self._parse(self._archive.read("content.xml"))

    def _parse(self, xml: bytes) -> int:
        marks, row, width, span = Marks(), 0, 0, 0
        hiding_styles = set()
        for _, element in iterparse(io.BytesIO(xml)):
            if element.tag == f"{_TABLE}table-row":
                filled = _mark_ods_row(marks, row, element)
                row += int(element.get(f"{_TABLE}number-rows-repeated", 1))
                if filled:
                    width = max(width, filled)
                    span = max(span, row * width)
                element.clear()
            elif element.tag == f"{_TABLE}table":
                name = element.get(f"{_TABLE}name", "")
                self._marks[name], marks, row, width = marks, Marks(), 0, 0
                if element.get(f"{_TABLE}style-name") in hiding_styles:
                    self.hidden |= {name}
            elif element.tag == f"{_STYLE}style" and element.findall(_HIDING):
                hiding_styles.add(element.get(f"{_STYLE}name"))
        return span


def _mark_ods_row(marks: Marks, row: int, cells: Element) -> int:
    """Returns how many columns the row has, up to its last value."""
    column = filled = 0
    for cell in cells:
        if (height := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
            marks.merged[row, column] = row + height - 1
        if cell.get(f"{_TABLE}formula") and not cell.get(_VALUE_TYPE) and not len(cell):
            marks.uncalculated = marks.uncalculated or (row, column)
        column += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        if cell.get(_VALUE_TYPE):
            filled = column
    return filled
