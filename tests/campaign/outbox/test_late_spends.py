"""Spends that reach the site on a later game day than their own."""

from dataclasses import replace

import pytest

from larp.campaign.demo.outbox import sent_by
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.ledger import pools, services, stocks
from larp.campaign.ledger.balances import balances_of
from larp.campaign.outbox.services import receive, record_refused
from tests.cast import Script, browser_of


@pytest.fixture
def friday(cast, at):
    at("2031-05-02 23:30")
    events.open_event(cast.staff, cast.event())
    pools.add_pool(cast.staff, "Silver", "lasting", 10)
    at("2031-05-02 23:50")
    return current_day(cast.campaign)


@pytest.mark.parametrize("subject", ["fatigue", "silver", "wand"])
def test_history_has_the_time_and_the_day_of_the_spend_itself(cast, friday, at, subject):
    sent = replace(sent_by(cast.player, cast.ysolde, "fatigue", 1, friday), pool=subject)
    if subject == "wand":
        wand = stocks.give_item(cast.staff, cast.ysolde, "Wand", capacity=3)
        sent = replace(sent, pool="", stock=wand.uuid)
    at("2031-05-03 12:00")
    entry = receive(cast.player, sent).entry
    page = browser_of(cast.player).get(cast.url("history", cast.ysolde)).text
    assert "Fri 2 May, 23:50" in page
    assert ("Sat 3 May" in page, "day 2" in page) == (False, False)
    # The time to undo it runs from its arrival.
    services.reverse(cast.player, entry)


def test_a_late_spend_of_silver_is_bounded_by_what_is_left_today(cast, friday, at):
    sent = sent_by(cast.player, cast.ysolde, "silver", 6, friday)
    at("2031-05-03 12:00")
    services.spend(cast.player, cast.ysolde, "silver", 7)
    spend = receive(cast.player, sent)
    assert spend.state == "refused"
    entry = record_refused(cast.staff, spend, 3).entry
    assert (entry.game_day, entry.at, cast.total("silver")) == (friday, sent.made_at, 0)


def test_a_refusal_names_its_day_and_staff_can_correct_that_day(cast, friday, at):
    services.spend(cast.player, cast.ysolde, "fatigue", 18)
    sent = sent_by(cast.player, cast.ysolde, "fatigue", 5, friday)
    at("2031-05-03 12:00")
    spend = receive(cast.player, sent)
    assert "day 1" in spend.refusal
    sheet = browser_of(cast.player).get(cast.url("sheet", cast.ysolde)).text
    assert "Fri 2 May, 23:50" in sheet.partition(f"refusal-{spend.uuid}")[2][:400]
    staff, correction = (
        browser_of(cast.staff),
        f"{cast.url('adjust', cast.ysolde)}?day={friday.uuid}",
    )
    assert correction in staff.get(cast.url("refused-spends")).text
    assert "Fatigue (18 that day)" in staff.get(correction).text
    staff.post(correction, {"pool": "fatigue", "sign": -1, "amount": 3, "reason": "A slip"})
    staff.post(cast.url("record-refused", spend), {"amount": 5})
    assert (balances_of(cast.ysolde, friday)["fatigue"].total, cast.total("fatigue")) == (20, 0)


def test_a_script_corrects_an_earlier_day_in_a_daily_pool_only(cast, friday, at):
    at("2031-05-03 12:00")
    script, url = Script(cast.staff), cast.url("api-adjust", cast.ysolde)
    body = {"amount": 2, "reason": "Why", "game_day": str(friday.uuid)}
    assert script.post(url, body | {"pool": "fatigue"}).json()["game_day"] == str(friday.uuid)
    assert list(script.post(url, body | {"pool": "bones"}).json()["fields"]) == ["pool"]
    assert cast.total("fatigue") == 0
