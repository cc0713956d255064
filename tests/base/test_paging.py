import pytest
from django.core.paginator import Paginator

from larp.base.web.paging import CappedPaginator
from larp.campaign.campaigns.models import AuditRecord
from larp.campaign.characters.roster import enrol_character
from larp.campaign.ledger.log import count_ledger, search_ledger
from larp.campaign.ledger.models import Entry
from tests.cast import Script, browser_of
from tests.effort import database_steps


def add_records(cast, number):
    AuditRecord.objects.bulk_create(
        AuditRecord(campaign=cast.campaign, actor=cast.staff.member, action="x", summary="Padding")
        for _ in range(number)
    )


@pytest.mark.parametrize("total", [0, 2, 3, 20, 21, 25])
def test_each_page_is_djangos_and_only_a_long_lists_total_is_capped(cast, total):
    add_records(cast, total)
    rows = AuditRecord.objects.filter(action="x").order_by("-id")

    def shown(page):
        return page.number, list(page), page.has_previous(), page.has_next()

    for number in (None, "", "x", "2.5", "9" * 30, "9" * 5000, *map(str, range(-1, 15))):
        page = CappedPaginator(rows, 2).get_page(number)
        assert shown(page) == shown(Paginator(rows, 2).get_page(number)), number
        cap = max(20, 2 * page.number)
        expected = (cap, cap + 1) if total > cap else (None, total)
        assert (page.paginator.capped_at, page.paginator.count) == expected, number


def test_a_long_list_says_that_it_has_over_ten_pages(cast):
    add_records(cast, 1150)
    browser = browser_of(cast.staff)
    for number, words in ((1, "1 of over 10"), (11, "11 of over 11"), (12, "12 of 12")):
        assert f"Page {words}<" in browser.get(cast.url("log"), {"page": number}).text


def test_a_page_costs_the_same_however_long_the_list(cast):
    browser, steps = browser_of(cast.staff), []
    browser.get(cast.url("log"))
    for _ in range(2):
        add_records(cast, 1100)
        steps.append(database_steps(lambda: browser.get(cast.url("log"))))
    assert steps[1] < steps[0] + 1000


def test_the_apis_count_of_the_ledger_is_exact_and_of_one_campaign(cast):
    enrol_character(cast.outsider, {"name": "Stranger", "bones": 5})
    ledger = Script(cast.staff).get(cast.url("api-ledger")).json()
    assert ledger["count"] == len(ledger["results"]) == Entry.objects.count() - 1
    found = Script(cast.staff).get(cast.url("api-ledger"), {"q": "marrow"}).json()
    assert found["count"] == cast.marrow.entries.count()


def test_counting_the_ledger_is_less_work_than_counting_its_list(cast):
    like = Entry.objects.values("character_id", "pool_id", "game_day_id", "actor_id").first()
    Entry.objects.bulk_create(Entry(**like, kind="adjustment", amount=1) for _ in range(200))
    listed = database_steps(search_ledger(cast.staff).count)
    assert database_steps(lambda: count_ledger(cast.staff)) < listed * 0.6
