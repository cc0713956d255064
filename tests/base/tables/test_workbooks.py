import os
import re
from pathlib import Path

import pytest

from larp.base.tables import TableError, TableTooLarge, limits, read_grid
from larp.base.tables.workbooks import OLD_OFFICE
from tests.base.tables.making import MAIN, SHEET, ods, ods_row, parts_of, workbook, xlsx, zipped

SAVED = Path(__file__).with_name("saved_by_libreoffice")
FAR_CELL = '<row r="1000000"><c r="CV1000000"><v>1</v></c></row>'


def grid(data, **choices):
    return read_grid(data, lambda text: text.lower() in ("name", "age", "note"), **choices)


def cells(data):
    return [row.cells for row in grid(data).rows]


@pytest.mark.parametrize("extension", ["xlsx", "xls", "ods"])
def test_a_workbook_that_libreoffice_saved(extension):
    found = grid((SAVED / f"people.{extension}").read_bytes())
    assert (found.sheets, found.sheet) == (["Read me", "People", "Old"], "People")
    assert (found.header_row, found.sources) == (4, [("B", "Name"), ("C", "Age"), ("D", "Note")])
    rows = {row.cells[0]: row.cells[1:] for row in found.rows}
    assert rows.pop("time")[0] == "18:30:00"
    assert rows == {
        "Jiří Dvořák": ["12", 'Said "hi",\n  twice'],
        "text": ["0042", "'quoted"],
        "padded": ["0042" if extension == "xlsx" else "42", ""],
        "decimal": ["0.1", "1234567890123"],
        "date": ["2026-05-01", "2026-05-01 18:30:00"],
        # In converting to ODS, LibreOffice stored these as numbers.
        "truth": ["1", "0"] if extension == "ods" else ["TRUE", "FALSE"],
        "formula": ["12", "ab"],
        "blank": ["", "#N/A"],
        "error": ["#DIV/0!", "#N/A"],
        "merged": ["1", "both"],
        "merged too": ["2", "both"],
        "guarded": ["'=1+1", "_x0041_"],
    }
    assert {row.number: list(row.faults) for row in found.rows if row.faults} == {14: [1, 2]}


@pytest.mark.parametrize("extension", ["xlsx", "xls", "ods"])
def test_a_hidden_sheet_is_not_guessed_but_can_be_chosen(extension):
    data = (SAVED / f"people.{extension}").read_bytes()
    assert read_grid(data, lambda text: text == "Stale").sheet != "Old"
    assert grid(data, sheet="Old").rows[0].cells == ["Stale", "1", "x"]


def strict(text):
    text = text.replace(MAIN, "http://purl.oclc.org/ooxml/spreadsheetml/main")
    return text.replace(
        "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
        "http://purl.oclc.org/ooxml/officeDocument/relationships",
    )


def prefixed(text):
    if f'xmlns="{MAIN}"' not in text:
        return text
    return re.sub(r"<(/?)(\w+)(?=[ />])", r"<\1x:\2", text).replace('xmlns="', 'xmlns:x="')


@pytest.mark.parametrize("dialect", [strict, prefixed])
def test_other_dialects_of_xlsx(dialect):
    def rewritten(data):
        return zipped({name: dialect(text) for name, text in parts_of(data).items()})

    saved = (SAVED / "people.xlsx").read_bytes()
    assert grid(rewritten(saved)) == grid(saved)
    with pytest.raises(TableError, match="Cell B2 holds a spreadsheet formula"):
        grid(rewritten(workbook([["name", "age"], ["Ada", "=1+1"]])))


def test_a_number_is_read_as_a_spreadsheet_shows_it():
    assert cells(xlsx("<row><c><v>0.30000000000000004</v></c></row>"))[1] == ["0.3"]


BARE_FORMULA = '<table:table-row><table:table-cell table:formula="of:=1"/></table:table-row>'
REFUSED = {
    "cut short": (lambda: xlsx()[:300], "The workbook is damaged"),
    "bad sheet": (lambda: xlsx("<row><c></row>"), "The sheet “Sheet1” is damaged"),
    "no sheet": (lambda: workbook([]), "empty"),
    "document": (lambda: zipped({"word/document.xml": ""}), "a document or a ZIP archive"),
    "numbers": (lambda: zipped({"Index/Document.iwa": ""}), "a Numbers file"),
    "locked ods": (lambda: ods(manifest="<manifest:encryption-data/>"), "has a password"),
    "locked xls": ((SAVED / "locked.xls").read_bytes, "has a password"),
    "locked xlsx": (lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "has a password"),
    "ods formula": (lambda: ods(BARE_FORMULA), "Cell A3 holds a spreadsheet formula"),
    "far right": (lambda: workbook({"ZZ1": "name"}), "nothing in its first 100 columns"),
    "far cell": (lambda: xlsx(FAR_CELL), "600 MB of memory, because it has a stray cell"),
    "last cell": (lambda: xlsx(FAR_CELL.replace("CV", "XFD")), "spans more than 100,000,000"),
    "zip bomb": (lambda: xlsx(" " * limits.LARGEST_UNPACKED), "unpacks to more than 100 MB"),
    "styles": (lambda: xlsx(styles="<xf/>" * 4_000_000), "huge amount of text or formatting"),
    "shared text": (
        lambda: xlsx('<row><c t="s"><v>0</v></c></row>' * 30, f"<si><t>{'a' * 10**6}</t></si>"),
        "too much text",
    ),
    "ods rows": (lambda: ods(ods_row("x", down=1_000_000)), "more than 20,000 rows"),
    "ods filled": (lambda: ods(ods_row("x", 1_000_000, 16_000)), "spans more than 100,000,000"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(case):
    make, cause = REFUSED[case]
    with pytest.raises(TableError, match=cause):
        grid(make())


def test_empty_rows_do_no_harm_however_many():
    assert cells(xlsx('<row s="0" customFormat="1"><c s="0"/></row>' * 400_000)) == [["Ada"]]
    assert cells(ods(ods_row("", 1_000_000, 16_000))) == [["Ada"]]


def test_a_sheet_that_ends_the_process_does_not_spoil_the_next():
    parts = parts_of(workbook([["Notes"]], [["name"], ["Bo"]]))
    data = zipped(parts | {SHEET: parts_of(xlsx(FAR_CELL))[SHEET]})
    assert cells(data) == [["Bo"]]
    with pytest.raises(TableTooLarge, match="The sheet “Sheet1” needs more"):
        grid(data, sheet="Sheet1")


def test_the_process_is_stopped_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(limits, "MOST_SECONDS", 0)
    with pytest.raises(TableTooLarge, match="could not be read within 0 seconds"):
        grid(xlsx("<row/>" * 1_000_000))


@pytest.mark.skipif(os.name != "posix", reason="It only imitates Windows.")
def test_memory_is_watched_where_the_system_cannot_limit_it(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2] / "windows"))
    assert cells(xlsx()) == [["Ada"]]
    monkeypatch.setattr(limits, "MOST_MEMORY", 100 * 2**20)
    with pytest.raises(TableTooLarge, match="100 MB of memory"):
        grid(xlsx(FAR_CELL.replace("CV", "P")))
