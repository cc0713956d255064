"""The quick ways to find rows of the tally sheet must agree with the sheet itself."""

import json
from uuid import uuid4

import pytest

from larp.campaign.characters.models import Character
from larp.campaign.characters.roster import edit_character
from larp.campaign.ledger import stocks
from larp.campaign.ledger.models import Pool
from larp.campaign.ledger.pools import add_pool
from larp.campaign.ledger.services import adjust, spend
from larp.campaign.paper.models import Tally
from larp.campaign.paper.outline import outline_of
from larp.campaign.paper.tallies import Count, disputed_tallies, record_tallies, tally_sheet
from larp.campaign.paper.usage import differing_on, stock_key, usage_key
from tests.campaign.paper.test_tallies import next_day, open_day, tally
from tests.cast import Script, browser_of
from tests.effort import rows_loaded
from tests.helpers import form_values


@pytest.fixture
def day(cast):
    return open_day(cast)


def add_crowd(cast, number):
    return Character.objects.bulk_create(
        Character(campaign=cast.campaign, name=f"Zed {n}", name_key=f"zed {n:03}")
        for n in range(number)
    )


def test_the_outline_and_the_apis_pages_have_every_cell_of_the_sheet(cast, day):
    cast.character("Mundane", caster="none")
    luck = add_pool(cast.staff, "Luck", Pool.Kind.DRAINING)
    adjust(cast.staff, cast.marrow, luck.limit.key, 3, "Born lucky")
    tally(cast, day, 2, pool="mana")
    edit_character(cast.staff, cast.ysolde, {"caster": "ritualist"})
    stocks.give_item(cast.staff, cast.ysolde, "Cloak")
    _, spent, lost, tallied = (
        stocks.give_item(cast.staff, cast.ysolde, name, capacity=1) for name in "ABCD"
    )
    stocks.use(cast.staff, spent)
    record_tallies(cast.staff, day, [Count(stock_key(tallied), 0)])
    stocks.take_away(cast.staff, lost)
    stocks.take_away(cast.staff, tallied)
    later = next_day(cast, day)
    adjust(cast.staff, cast.marrow, luck.limit.key, -3, "Luck ran out")
    stocks.give_item(cast.staff, cast.marrow, "E", capacity=1)

    for each, lengths in ((day, [2, 5]), (later, [2, 2])):
        assert [len(row) for row in tally_sheet(cast.staff, each)] == lengths
        outline = outline_of(cast.staff, each)
        assert list(outline.items()) == [(cast.marrow.pk, lengths[0]), (cast.ysolde.pk, lengths[1])]
    script, url = Script(cast.staff), cast.url("api-tallies", day.event, day.number)
    pages = [script.get(url, {"page": n, "page_size": 3}).json() for n in (1, 2, 3)]
    assert [page["count"] for page in pages] == [7] * 3
    assert [row for page in pages for row in page["results"]] == script.get(url).json()["results"]


def test_closing_loads_only_those_whose_phone_and_paper_differ(cast, day):
    fatigue = cast.campaign.pools.get(key="fatigue")
    Tally.objects.bulk_create(
        Tally(game_day=day, character=each, pool=fatigue, paper=0) for each in add_crowd(cast, 20)
    )
    spend(cast.player, cast.ysolde, "mana", 3)
    tally(cast, day, 3, pool="mana")
    wand = stocks.give_item(cast.staff, cast.ysolde, "Wand", capacity=5)
    stocks.use(cast.staff, wand)
    record_tallies(cast.staff, day, [Count(stock_key(wand), 1)])
    assert differing_on(day) == set()

    record_tallies(cast.staff, day, [Count(stock_key(wand), 2)])
    stocks.hand_over(cast.staff, wand, cast.marrow)
    tally(cast, day, 4, pool="mana")
    with rows_loaded() as loaded:
        ((_, cells),) = disputed_tallies(cast.staff, day.event)
    assert [each.key for each in cells] == [stock_key(wand), usage_key(cast.ysolde, "mana")]
    assert loaded["Character"] == 2


def test_a_page_or_a_tally_loads_no_other_rows(cast, day, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 20
    browser, script = browser_of(cast.staff), Script(cast.staff)

    def characters_loaded(paper):
        with rows_loaded() as loaded:
            browser.get(cast.url("day-tallies", day))
            script.get(cast.url("api-tallies", day.event, day.number), {"page_size": 5})
            tally(cast, day, paper)
        return loaded["Character"]

    add_crowd(cast, 10)
    before = characters_loaded(1)
    add_crowd(cast, 20)
    assert characters_loaded(2) == before


def test_a_tally_is_saved_though_its_row_has_moved_to_another_page(cast, day, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 16
    browser, url = browser_of(cast.staff), cast.url("day-tallies", day)
    typed = form_values(browser.get(url)) | {usage_key(cast.ysolde, "fatigue"): "7"}
    cast.character("Aaron")
    page = browser.post(url, typed, follow=True)
    assert usage_key(cast.ysolde, "fatigue") not in form_values(page)
    assert cast.total("fatigue") == 7


def test_a_form_that_names_more_cells_than_a_page_holds_is_refused(cast, day):
    opening = json.dumps({f"{uuid4()}.mana": ["", ""] for _ in range(1000)})
    page = browser_of(cast.staff).post(cast.url("day-tallies", day), {"opened_with": opening})
    assert "The form was damaged" in page.text
