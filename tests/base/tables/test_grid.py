import pytest

from larp.base.tables import WHOLE_ROW, TableError, read_grid
from tests.base.tables.making import workbook


def grid(data, **choices):
    known = {"character", "characters", "player", "bones", "mana"}
    data = data.encode() if isinstance(data, str) else data
    return read_grid(data, lambda text: text.lower() in known, **choices)


@pytest.mark.parametrize(
    ("text", "header_row", "first_heading"),
    [
        ("Characters\nPlayer,Name\nAda,Wrenna\n", 2, "Player"),
        ("Characters\nWho,What\nAda,Wrenna\nBo,Moss\n", 2, "Who"),
        ("Characters,,\n,,\nWho,What,Why\nAda,Wrenna,\n", 3, "Who"),
        ("Spring, 2026\nWho;What;Why\nAda;Wrenna;1,5\nBo;Moss;2\n", 2, "Who"),
        ("Saved,today\nWho,What,Why,When,How\n1,2,3,4,5\n", 2, "Who"),
        ("Saved,today\n\nCharacter,Why\nWrenna,\n", 3, "Character"),
        ("Who,Role\nAda,Player\nBo,Staff\n", 1, "Who"),
        ("Who,Role,Casts\nAda,Player,Mana\nBo,Player,Mana\n", 1, "Who"),
        ("Character,Role\nAda,Player\n", 1, "Character"),
        ("Person,,Numbers,\nPlayer,Character,Bones,Mana\nAda,Wrenna,1,2\n", 2, "Player"),
        ("Who\nAda\nBo\n", 1, "Who"),
        ("Character\nAda\nBo,stray\nCy\n", 1, "Character"),
        ("Character\nAda; Bo\nCy\nDi\n", 1, "Character"),
        ("Characters\n\nCharacter\nWrenna\n", 3, "Character"),
        ("Who,What\n", 1, "Who"),
    ],
)
def test_the_header_is_guessed(text, header_row, first_heading):
    found = grid(text)
    assert (found.header_row, found.headings[0]) == (header_row, first_heading)
    assert (found.sheets, found.sheet) == ([], "")


def test_every_used_column_has_a_heading_of_its_own():
    found = grid("Player,,,player,Unused\nAda,,x,Bo,\n\nCy,,#REF!,,,far\n")
    assert found.headings == ["Player", "Column C", "player (column D)", "Unused", "Column F"]
    assert [(row.number, row.cells, list(row.faults)) for row in found.rows] == [
        (2, ["Ada", "x", "Bo", "", ""], []),
        (4, ["Cy", "#REF!", "", "", "far"], [1, WHOLE_ROW]),
    ]


def test_whatever_is_left_out_is_mentioned():
    header = ["Player", "Bones"]
    rows = [["Title"], ["By Ada"], header, ["Ada", 1], header, ["Bo", *[None] * 99, "far"]]
    found = grid(workbook([["Read me"]], rows, []))
    assert [row.cells for row in found.rows] == [["Ada", "1"], ["Bo", ""]]
    assert found.notices == [
        "The sheet “Sheet2” is read, and not “Sheet1”.",
        "Rows 1 and 2 are left out, as the headings are in row 3.",
        "Row 5 is left out, as the headings are repeated there.",
        "Only the first 100 columns are read. What is after CV is left out.",
    ]


@pytest.mark.parametrize(
    "first",
    [[["Characters"], ["Fill in the next sheet."]], [["Cabin", "Beds"], ["Oak", 4]], [["Player"]]],
)
def test_the_likeliest_sheet_is_guessed(first):
    found = grid(workbook(first, [], [["Player", "Character"], ["Ada", "Wrenna"]]))
    assert (found.sheets, found.sheet) == (["Sheet1", "Sheet3"], "Sheet3")


def test_with_no_known_heading_a_table_beats_a_note():
    assert grid(workbook([["Read me"], ["Please"]], [["Who", "Age"], ["Ada", 1]])).sheet == "Sheet2"


def test_the_sheet_and_the_header_can_be_chosen():
    data = workbook([["Player"], ["Ada"]], [[number, "x"] for number in range(1, 21)])
    found = grid(data, sheet="Sheet2", header_row=15)
    assert (found.headings, len(found.rows)) == (["15", "x"], 5)
    assert [number for number, _ in found.first_rows] == [*range(1, 11), 15]


@pytest.mark.parametrize(
    ("data", "choices", "cause"),
    [
        ("Player\n\nAda", {"header_row": 2}, "Row 2 is empty"),
        ("Player\nAda", {"sheet": "Cast"}, "CSV file, so it has no sheet “Cast”"),
        (workbook([["Player"]]), {"sheet": "Cast"}, "No sheet named “Cast” .* Choose “Sheet1”"),
    ],
    ids=["row", "csv", "sheet"],
)
def test_a_choice_that_the_file_lacks_is_refused(data, choices, cause):
    with pytest.raises(TableError, match=cause):
        grid(data, **choices)
