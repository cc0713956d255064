"""Staff's corrections and stocks, beside what a card shows."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from larp.campaign.events import services as events
from larp.campaign.ledger import stocks
from larp.campaign.ledger.models import Entry, Stock
from larp.campaign.ledger.services import adjust, append, reverse, spend
from larp.campaign.outbox.services import SentSpend, receive
from larp.campaign.paper.tallies import Count, absorb_late_use, missing_tallies, record_tallies
from larp.campaign.paper.usage import stock_key, stock_usage_on
from tests.campaign.paper.test_tallies import next_day, open_day, tally, usage
from tests.cast import Script, browser_of
from tests.helpers import form_values, refused


@pytest.fixture
def day(cast):
    return open_day(cast)


@pytest.fixture
def wand(cast, day):
    return stocks.give_item(cast.staff, cast.ysolde, "Wand", capacity=5)


def grid(cast, day):
    return browser_of(cast.staff).get(cast.url("day-tallies", day)).text


def tally_uses(cast, day, stock, paper, stands=""):
    record_tallies(cast.staff, day, [Count(stock_key(stock), paper, stands)])


def left(cast, stock):
    return stocks.get_stock(cast.staff, stock.uuid).left


@pytest.mark.parametrize(("pool", "healing", "total"), [("fatigue", -5, 0), ("mana", 5, 8)])
def test_a_healing_outlasts_the_card(cast, day, pool, healing, total):
    spend(cast.player, cast.ysolde, pool, 5)
    adjust(cast.staff, cast.ysolde, pool, healing, "Healed")
    tally(cast, day, 5, pool=pool)
    assert (cast.total(pool), usage(cast, day, pool).is_disputed) == (total, False)
    assert "phone 5 · staff -5" in grid(cast, day)


def test_a_healing_makes_room_for_more_than_the_limit(cast, day):
    spend(cast.player, cast.ysolde, "fatigue", 5)
    adjust(cast.staff, cast.ysolde, "fatigue", -5, "Healed")
    tally(cast, day, 25)
    assert cast.total("fatigue") == 20
    with refused("invalid", "cannot have used 26"):
        tally(cast, day, 26)


@pytest.mark.parametrize(("stands", "total"), [("paper", 9), ("phone", 2), ("total", 7)])
def test_staff_settle_whether_the_card_holds_what_they_added(cast, day, stands, total):
    adjust(cast.staff, cast.ysolde, "fatigue", 2, "Told at the desk")
    tally(cast, day, 7)
    assert "may already include the 2" in grid(cast, day)
    tally(cast, day, 7, stands)
    assert (cast.total("fatigue"), usage(cast, day).is_disputed) == (total, False)


@pytest.mark.parametrize(("change", "paper", "total"), [(4, 18, 20), (-5, 2, 0)])
def test_a_correction_that_cannot_fit_is_shown(cast, day, change, paper, total):
    tally(cast, day, 5)
    adjust(cast.staff, cast.ysolde, "fatigue", change, "Plot")
    tally(cast, day, paper)
    assert (cast.total("fatigue"), usage(cast, day).is_disputed) == (total, True)
    assert "does not all fit" in grid(cast, day)
    tally(cast, day, paper, "paper")
    assert not usage(cast, day).is_disputed


def test_a_tally_that_was_healed_is_withdrawn_only_after_the_healing(cast, day):
    tally(cast, day, 5)
    healing = adjust(cast.staff, cast.ysolde, "fatigue", -5, "Healed")
    with refused("invalid", "Undo that on the sheet"):
        tally(cast, day, None)
    reverse(cast.staff, healing)
    tally(cast, day, None)
    assert cast.total("fatigue") == 0


def test_closing_lists_disagreements_until_they_are_settled(cast, day, wand):
    def listed():
        return Script(cast.staff).get(cast.url("api-close-event", day.event)).json()

    spend(cast.player, cast.ysolde, "fatigue", 3)
    tally(cast, day, 7)
    tally_uses(cast, day, wand, 1)
    next_day(cast, day)
    (dispute,) = listed()["disputed_tallies"]
    assert dispute["game_day"] == str(day.uuid)
    assert [(each["pool"], each["paper"]) for each in dispute["tallies"]] == [("fatigue", 7)]
    page = browser_of(cast.staff).get(cast.url("close-event", day.event)).text
    assert "<bdi>Ysolde</bdi> (<bdi>Fatigue</bdi>)" in page
    tally(cast, day, 7, "paper")
    assert listed()["disputed_tallies"] == []


def test_an_items_uses_count_once_whoever_holds_it(cast, day, wand):
    stocks.use(cast.player, wand)
    for paper, stands, charges in [(1, "", 4), (3, "", 2), (3, "phone", 4), (0, "paper", 5)]:
        tally_uses(cast, day, wand, paper, stands)
        assert left(cast, wand) == charges
    stocks.hand_over(cast.player, wand, cast.marrow)
    tally_uses(cast, day, wand, None)
    assert left(cast, wand) == 4


def test_an_items_days_share_its_charges_and_a_recharge_stays(cast, day, wand):
    undone = stocks.use(cast.player, wand)
    today = next_day(cast, day)
    reverse(cast.staff, undone)
    tally_uses(cast, day, wand, 3)
    with refused("invalid", "only 2 left"):
        tally_uses(cast, today, wand, 3)
    stocks.recharge(cast.staff, wand, 2, "Moonlight")
    tally_uses(cast, today, wand, 3)
    assert left(cast, wand) == 1
    assert not any(stock_usage_on(each, [cast.ysolde])[0].differs for each in (day, today))


@pytest.mark.parametrize(("late", "minutes", "charges"), [(2, -1, 3), (3, -1, 2), (1, 1, 2)])
def test_a_late_use_that_the_card_held_counts_once(cast, day, wand, late, minutes, charges):
    tally_uses(cast, day, wand, 2)
    for _ in range(late):
        absorb_late_use(cast.player, wand, day, timezone.now() + timedelta(minutes=minutes))
        stocks.use(cast.player, wand)
    assert left(cast, wand) == charges


def test_a_use_from_the_outbox_meets_the_card(cast, day, wand):
    who = (cast.player.member.uuid, cast.ysolde.uuid, "Ysolde")
    sent = SentSpend(uuid4(), *who, "Wand", 1, day.uuid, timezone.now(), stock=wand.uuid)
    tally_uses(cast, day, wand, 5)
    assert (receive(cast.player, sent).state, left(cast, wand)) == ("recorded", 0)


def test_the_grid_takes_a_prepared_ritual_on_its_own_day_alone(cast, day):
    ward = Stock.objects.create(
        holder=cast.ysolde, kind=Stock.PREPARED, name="Ward", capacity=3, only_on=day
    )
    append(cast.staff, cast.ysolde, ward, day, Entry.Kind.RITUAL, 3)
    today = next_day(cast, day)
    stocks.give_item(cast.staff, cast.ysolde, "Latecomer", capacity=1)
    client, url = browser_of(cast.staff), cast.url("day-tallies", day)
    page = client.post(url, form_values(client.get(url)) | {stock_key(ward): "2"}, follow=True)
    assert left(cast, ward) == 1
    assert "Latecomer" not in page.text
    assert stock_key(ward) not in grid(cast, today)


def test_the_api_takes_a_stock_which_is_no_tally_of_the_pools(cast, day, wand):
    script, url = Script(cast.staff), cast.url("api-tallies", day.event, 1)
    body = {"stock": str(wand.uuid), "paper": 2}
    assert script.post(url, body | {"pool": "mana"}).status_code == 400
    assert (script.post(url, body).json()["counted"], left(cast, wand)) == (2, 3)
    day.event.attendances.create(
        member=cast.player.member, character=cast.ysolde, checked_in_at=timezone.now()
    )
    assert missing_tallies(cast.staff, events.get_event(cast.staff, day.event.uuid)) == [
        (day, [cast.ysolde])
    ]
