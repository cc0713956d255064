import pytest

from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.services import spend
from larp.campaign.ledger.totals import NewTotal, cell_key, set_totals
from tests.cast import browser_of
from tests.helpers import form_values, race, refused


class Grid:
    def __init__(self, cast):
        add_pool(cast.staff, "Silver", "lasting", 10)
        self.client, self.url = browser_of(cast.staff), cast.url("edit-totals")
        self.ysolde, self.marrow = (cell_key(each, "silver") for each in (cast.ysolde, cast.marrow))

    def open(self):
        return form_values(self.client.get(self.url)) | {"reason": "Opening balances"}

    def save(self, values):
        return self.client.post(self.url, values)


@pytest.fixture
def grid(cast):
    return Grid(cast)


def test_only_changed_cells_are_written(cast, grid):
    values = grid.open() | {grid.ysolde: " 25 ", cell_key(cast.ysolde, "bones"): ""}
    spend(cast.rival, cast.marrow, "silver", 1)
    assert grid.save(values).status_code == 302
    assert [each.amount for each in Entry.objects.filter(reason="Opening balances")] == [15]
    assert cast.total("silver", cast.marrow) == 9


def test_a_total_that_moved_is_refused_and_nothing_typed_is_lost(cast, grid):
    values = grid.open() | {grid.ysolde: "25", grid.marrow: "30"}
    spend(cast.rival, cast.marrow, "silver", 1)
    reply = grid.save(values)
    assert "went from 10 to 9" in reply.text
    assert cast.total("silver") == 10
    assert grid.save(form_values(reply)).status_code == 302
    assert (cast.total("silver"), cast.total("silver", cast.marrow)) == (25, 30)


@pytest.mark.parametrize("fault", [{"reason": ""}, {"bones": "lots"}, {"bones": "1"}])
def test_any_fault_saves_nothing_and_keeps_what_was_typed(cast, grid, fault):
    spend(cast.player, cast.ysolde, "fatigue", 5)
    typed = {grid.marrow: "30", "reason": fault.get("reason", "Why")}
    typed[cell_key(cast.ysolde, "bones")] = fault.get("bones", "20")
    reply = grid.save(grid.open() | typed)
    assert reply.status_code == 400
    assert typed.items() <= form_values(reply).items()
    assert cast.total("silver", cast.marrow) == 10


def test_a_players_pool_has_one_cell_and_an_npc_none(cast, grid):
    add_pool(cast.staff, "Tokens", "lasting", belongs_to="player")
    cast.character("Second", cast.player)
    cast.character("Ferryman")
    assert sum(name.endswith(".tokens") for name in grid.open()) == 2


def test_a_page_has_no_more_fields_than_django_takes(cast, grid, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 13
    values = grid.open()
    assert (grid.marrow in values, grid.ysolde in values) == (True, False)
    assert grid.ysolde in form_values(grid.client.get(grid.url, {"pool": "silver"}))


def test_a_daily_pool_and_its_limit_are_set_together(cast):
    spend(cast.player, cast.ysolde, "fatigue", 15)
    wanted = {"bones": 10, "fatigue": 4, "mana": 6, "full-mana": 6}
    set_totals(cast.staff, [NewTotal(cast.ysolde, *each) for each in wanted.items()], "Why")
    assert {key: cast.total(key) for key in wanted} == wanted
    with refused("invalid"):
        set_totals(cast.staff, [NewTotal(cast.ysolde, "bones", 12)] * 2, "Twice")


def test_of_two_who_race_to_set_a_total_one_is_refused(racing_cast):
    cast = racing_cast

    def setting(total):
        return lambda: set_totals(cast.staff, [NewTotal(cast.ysolde, "bones", total, 20)], "Why")

    assert race(setting(21), setting(22)).count(cast.campaign) == 1
