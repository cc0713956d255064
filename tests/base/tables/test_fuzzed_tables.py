from contextlib import suppress
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from larp.base.tables import Column, TableError, parse_whole_number, read_table
from tests.base.tables.making import SHEET, parts_of, zipped
from tests.files import xlsx_of
from tests.fuzzing import damaged, examples, no_hang, texts

COLUMNS = [Column("name", is_required=True), Column("age"), Column("note")]
CSV = 'sep=,\nname,age,note\nZoë,12,"Said ""hi"",\ntwice"\nJosé,7,\n'
XLSX = xlsx_of("People", ["name", "age", "note"], [["Zoë", 12, "Hi"], ["José", 7, "=1"]])
PARTS = parts_of(XLSX)
XLS = Path(__file__).with_name("saved_by_libreoffice").joinpath("people.xls").read_bytes()

numbers = st.sampled_from(["0", "1", "2", "3", "-1", "9999", "1e999", "nan", "9" * 5000])
places = st.builds("{}{}".format, st.sampled_from(["A", "B", "C", "XFD", "ZZZ"]), numbers)
kinds = st.sampled_from(["n", "s", "b", "d", "e", "str", "inlineStr"])
cells = st.builds('<c r="{}" t="{}" s="{}"><v>{}</v></c>'.format, places, kinds, numbers, numbers)
rows = st.builds('<row r="{}">{}</row>'.format, numbers, cells)
merges = st.builds('<mergeCell ref="{}:{}"/>'.format, places, places)


def read(data):
    with no_hang(), suppress(TableError):
        for record in read_table(data, COLUMNS).records:
            for cell in record.cells.values():
                # Half of a surrogate pair would raise here, as it would in the database.
                cell.encode()
                with suppress(ValueError):
                    assert isinstance(parse_whole_number(cell), int)


def workbook_with(sheet):
    return zipped(PARTS | {SHEET: sheet})


@examples(200)
@given(
    damaged(CSV, texts | st.text("\",;\t\r\n'=", max_size=4)),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"]),
)
def test_damaged_csv_is_read_or_refused(text, encoding):
    read(text.encode(encoding, "surrogatepass"))


@examples(40)
@given(
    damaged(CSV.encode("cp1252"), st.binary())
    | damaged(XLSX, st.binary())
    | damaged(XLS, st.binary())
)
def test_damaged_bytes_are_read_or_refused(data):
    read(data)


@examples(15)
@given(damaged(PARTS[SHEET]))
def test_a_damaged_worksheet_is_read_or_refused(sheet):
    read(workbook_with(sheet))


@examples(15)
@given(st.just("") | rows, st.just("") | merges, st.sampled_from(["Hi", "_x0000_", "_xD800_"]))
def test_a_worksheet_with_absurd_cells_is_read_or_refused(row, merge, note):
    ending = f"{row}</sheetData><mergeCells>{merge}</mergeCells>"
    read(workbook_with(PARTS[SHEET].replace("</sheetData>", ending).replace("Hi", note)))
