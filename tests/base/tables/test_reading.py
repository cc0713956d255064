import codecs
import csv
import io
import re
from datetime import UTC, datetime
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from larp.base.tables import (
    LARGEST_FILE,
    MOST_ROWS,
    Column,
    TableError,
    TableTooLarge,
    parse_whole_number,
    read_table,
    tidy,
)
from tests.base.tables.making import workbook
from tests.files import csv_of, xlsx_of
from tests.fuzzing import no_hang

COLUMNS = [Column("name", ["full name"], is_required=True), Column("age"), Column("note")]
CLEAN = 'name,age,note\nZoë,12,"Said ""hi"", twice"\nJosé,7,\n'
PEOPLE = [["Zoë", "12", 'Said "hi", twice'], ["José", "7", ""]]
AWKWARD = ["=1+1", "'=1+1", "'quoted", "007", "-", "@a", "#N/A", "1/2", "May 5", "TRUE", "a\nb"]


def cells(data):
    records = read_table(data.encode() if isinstance(data, str) else data, COLUMNS).records
    assert [record.faults for record in records if record.faults] == []
    return [[record.cells.get(column.name) for column in COLUMNS] for record in records]


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(each) for each in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("ë", "e\u0308"),
        CLEAN + "name,age,note\n\x1a",
        'sep=;\nname;age;note\nZoë;12;"Said ""hi"", twice"\nJosé;7',
        'Name\n\n NOTE \tFull_Name\tAge:\t\nSaid "hi", twice\tZoë\t12\n\t\t\n\tJosé\t7\t\t\n',
        'name, age, note\n "Zoë" , 12 , "Said ""hi"", twice" \n\xa0José\u200b,7,\n',
        workbook([["Read me"]], [["Title"], [], [None, "Name", "Age", "Note"],
                  [None, "Zoë", 12.0, 'Said "hi", twice'], [], [None, " José", "7"]]),
    ],
    ids=count(),
)  # fmt: skip
def test_files_as_people_save_them(data):
    assert cells(data) == PEOPLE


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Chloé Lefèvre", "Jürgen Müller"], "cp1252"),
        (["Chloé Lefèvre", "Jürgen Müller"], "mac_roman"),
        (["Chloé Lefèvre", "Jürgen Müller"], "cp850"),
        (["Jiří Dvořák", "Zdeněk"], "cp1250"),
        (["Łukasz", "Wiedźma"], "cp1250"),
        (["Иван Петров", "Мария"], "cp1251"),
        (["Иван Петров", "Мария"], "koi8_r"),
        (["Νίκος", "Αθηνά"], "cp1253"),
        (["山田太郎", "さくら姫"], "cp932"),
        (["王小明", "龙的传人"], "gb2312"),
    ],
)
def test_a_guessed_encoding_is_announced(names, encoding):
    table = read_table("\n".join(["name", *names]).encode(encoding), COLUMNS)
    assert [record.cells["name"] for record in table.records] == names
    named = re.search(r"read as (\S+)\. If letters look wrong, as in “(\w+)", table.notices[0])
    assert names[0].encode(codecs.lookup(named[1]).name) == names[0].encode(encoding)
    assert names[0].startswith(named[2])


def test_an_accent_far_down_the_file_decides_its_encoding():
    text = "name,note\n" + f"Ada,{'and so on ' * 50}\n" * 1000 + "Zoë Müller,\n"
    assert cells(text.encode("cp1252"))[-1][0] == cells(text)[-1][0] == "Zoë Müller"


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    table = read_table(b'Title\n\nname,note,email\nA,"1\n2",a@b\n\nB,x,y,z\nC,#REF!\n', COLUMNS)
    assert [(each.row, len(each.faults)) for each in table.records] == [(4, 0), (6, 1), (7, 1)]
    assert "“email”" in table.notices[0]


def test_a_title_is_not_taken_for_a_lone_heading():
    assert cells("Name\n\nname\nZoë") == [["Zoë", None, None]]


def test_the_sheet_and_the_header_row_can_be_chosen():
    data = workbook([["name"], ["A"]], [["name", "age"], ["old", 1], ["name"], ["B"]])
    table = read_table(data, COLUMNS, sheet="Sheet2", header_row=3)
    assert [(record.row, record.cells) for record in table.records] == [(4, {"name": "B"})]


def test_the_sheet_with_the_required_column_beats_one_with_more_of_the_others():
    assert cells(workbook([["age", "note"], [1, "x"]], [["name"], ["A"]])) == [["A", None, None]]


def test_a_lone_column_of_names_with_commas_is_faulted_and_not_split():
    table = read_table(b"name\nSmith, Ada\nJones, Bo\n", COLUMNS)
    assert ["Put quote marks" in record.faults[0] for record in table.records] == [True, True]


def test_endless_accents_take_no_time():
    with no_hang():
        assert tidy("e" + "\u0301\u0316" * 500_000).startswith("é")


def test_a_merged_cell_belongs_to_each_of_its_rows():
    data = workbook([["name", "note"], ["A", "both"], ["B"], ["C"]], merge="B2:B3")
    assert [row[2] for row in cells(data)] == ["both", "both", ""]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"nam,age\nA,1", "No column is headed “name”. Row 1 has “nam”"),
        (b"name,Full name\nA,B", "columns A and B both mean"),
        (b'name,note\nA,"open\nB,x\n', "Row 2: a cell starts with a quote"),
        ("name\nZoë\nÉa\n".encode() + b"Jos\xe9", "it is in UTF-8, but line 4 is not"),
        (b"\0\1\2\3name", "it is not text"),
        (b"%PDF-1.7", "a PDF"),
        (workbook([["name", "age"], ["A", "=1+1"]]), "Cell B2 holds a spreadsheet formula"),
    ],
    ids=count(),
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(TableError, match=cause):
        read_table(data, COLUMNS)


def test_the_limits():
    full = b"name\n" + b"A\n" * MOST_ROWS
    assert len(read_table(full + b"\n,\n", COLUMNS).records) == MOST_ROWS
    for data, limit in [
        (full + b"A\n", "20,000 rows"),
        (b" " * (LARGEST_FILE + 1), "10 MB"),
    ]:
        with pytest.raises(TableTooLarge, match=limit):
            read_table(data, COLUMNS)


@pytest.mark.parametrize("text", ["12", "12.0", "12,00", "+12", "1.2E1", "\uff11\uff12", "١٢"])
def test_twelve(text):
    assert parse_whole_number(text) == 12


@pytest.mark.parametrize("text", ["12.5", "1.000", "1,000", "NaN", "inf", "1_2", "9" * 5000])
def test_what_is_not_plainly_a_whole_number(text):
    with pytest.raises(ValueError, match=r"whole number|thousands"):
        parse_whole_number(text)


def test_text_stays_text_in_a_spreadsheet():
    rows = [[text, -3] for text in AWKWARD]
    sheet = load_workbook(io.BytesIO(xlsx_of("T", ["name", "age"], rows))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(t, "s") for t in AWKWARD]
    assert sheet["B2"].value == -3
    lines = csv_of(["name", "age"], rows).decode().splitlines()
    assert lines[1:5] == ["'=1+1,-3", "''=1+1,-3", "'quoted,-3", "'007,-3"]


def test_a_workbook_is_laid_out_for_reading():
    rows = [[" 007 ", datetime(2026, 5, 1, 23, 59, 58, 999, UTC), None, "a < b & c"]]
    book = load_workbook(io.BytesIO(xlsx_of("Tom's <list>", ["1st", "=when", "c", "d"], rows)))
    sheet = book["Tom's <list>"]
    when = datetime.fromisoformat("2026-05-01 23:59:58")
    assert [cell.value for cell in sheet[2]] == [" 007 ", when, None, "a < b & c"]
    assert [sheet[at].number_format for at in ("A1", "B1", "A2")] == ["General", "@", "@"]
    assert [sheet[at].font.bold for at in ("A1", "B1", "A2")] == [True, True, False]
    assert sheet.freeze_panes == "A2"


def test_a_workbook_is_never_longer_than_a_spreadsheet_would_show(monkeypatch):
    monkeypatch.setattr("larp.base.tables.xlsx_files.MOST_WRITTEN_ROWS", 3)
    assert xlsx_of("T", ["name"], [["Ada"]] * 2)
    with pytest.raises(TableError, match="Export it as CSV"):
        xlsx_of("T", ["name"], [["Ada"]] * 3)


@pytest.mark.parametrize("separator", ",;\t")
def test_no_formula_comes_alive_whichever_separator_a_spreadsheet_splits_on(separator):
    notes = ["Bob;=1+1", "Bob\t@A1", "a; +1;-1", 'a;"=1+1"', "a\n=1+1", "a;'=1", "a;;=1", "a; b"]
    rows = [[note, "1", note] for note in notes]
    written = csv_of(["name", "age", "note"], rows)
    split = csv.reader(io.StringIO(written.decode(), newline=""), delimiter=separator)
    live = [cell for row in split for cell in row if cell.lstrip(' "').startswith(tuple("=+-@"))]
    assert live == []
    assert written.endswith(b",a; b\r\n")
    assert cells(written) == rows


@settings(max_examples=25, deadline=None)
@given(
    st.lists(
        st.sampled_from([*AWKWARD, "a\x1bb", "_x0041_", '" , "'])
        | st.text("'=-\" ,;\t\n1a")
        | st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0")),
        max_size=20,
    )
)
def test_what_is_written_reads_back(notes):
    # A file in which more than one byte in 100 is a control character is taken for binary.
    prose = "Ada " * 25 * sum(letter < " " for letter in "".join(notes))
    header = ["name", "age", "note"]
    rows = [[f"{prose}Ada", "1", tidy(note)] for note in notes]
    assert cells(csv_of(header, rows)) == rows
    assert cells(xlsx_of("T", header, rows)) == rows
