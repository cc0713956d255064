import pytest

from larp.campaign.backups.ledger_check import ledger_differences
from larp.campaign.ledger.pools import add_pool
from larp.campaign.spreadsheets.roster.file import read_roster
from larp.campaign.spreadsheets.roster.plan import plan_import
from larp.campaign.spreadsheets.roster.saving import import_roster
from larp.campaign.spreadsheets.roster.targets import HEADER
from tests.files import export_table
from tests.helpers import refused


@pytest.fixture(autouse=True)
def _pools(cast):
    add_pool(cast.staff, "Silver", "lasting", 12)
    add_pool(cast.staff, "Luck", "draining", 2)
    add_pool(cast.staff, "Tokens", "lasting", 5, belongs_to="player")
    yield
    assert list(ledger_differences(cast.campaign)) == []


def roster(cast, *lines):
    return read_roster(cast.staff, "\n".join(lines).encode())


def totals(cast, name):
    character = cast.campaign.characters.get(name=name)
    return [cast.total(key, character) for key in ("silver", "luck", "tokens")]


def test_a_number_sets_a_total_and_a_blank_changes_nothing(cast):
    lines = "player,character,SILVER,Full Luck,tokens", "Pat,Ysolde,30,,7", "Riley,Marrow,,4,"
    import_roster(cast.staff, roster(cast, *lines, "Noor,Hask,0,,", ",Ferryman,,,"))
    assert totals(cast, "Ysolde") == [30, 2, 7]
    assert totals(cast, "Marrow") == [12, 4, 5]
    assert totals(cast, "Hask") == [0, 2, 5]
    assert totals(cast, "Ferryman") == [12, 2, 0]


def test_a_players_pool_is_started_or_set_once(cast):
    rows = "Pat,A,", "Noor,B,", "Noor,C,", "Oz,D,", "Oz,E,0", "Una,F,9", "Una,G,9"
    import_roster(cast.staff, roster(cast, "player,character,Tokens", *rows))
    assert [totals(cast, name)[2] for name in "ABDF"] == [5, 5, 0, 9]


def test_lowering_a_total_is_a_loss(cast):
    for column in ("Silver", "Tokens"):
        with refused("losses_unconfirmed"):
            import_roster(cast.staff, roster(cast, f"character,{column}", "Ysolde,1"))


@pytest.mark.parametrize(
    ("row", "error"),
    [
        ("Pat,B,-1,", "not between 0 and 1,000,000"),
        ("Pat,B,lots,", "Silver:"),
        ("Pat,B,,7", "row 2 gives it as 6"),
        (",Ferryman,,1", "has no player"),
    ],
)
def test_a_wrong_cell_is_named(cast, row, error):
    lines = "player,character,Silver,Tokens", "Pat,Ysolde,,6", row
    assert error in plan_import(cast.staff, roster(cast, *lines)).errors[3][0]


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_an_export_imports_back_unchanged_whatever_the_pools_are_called(cast, extension):
    for amount, name in enumerate(("Notes", "Silver!", "\N{COIN}", "=Gold"), 1):
        add_pool(cast.staff, name, "lasting", amount, is_hidden=True)
    cast.character("Second", cast.player)
    back = read_roster(cast.staff, export_table(cast.staff, "characters", extension))
    assert back.grid.headings[:11] == [*HEADER, "Silver", "Luck", "Tokens"]
    assert back.grid.rows[0].cells[8:15] == ["12", "2", "5", "1", "2", "3", "4"]
    plan = plan_import(cast.staff, back)
    assert (plan.errors, plan.changes, plan.notices) == ({}, [], [])
