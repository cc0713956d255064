"""Taking a game day back."""

import random
from contextlib import suppress

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larp.base.refusals import Refusal
from larp.base.transactions import writing
from larp.campaign.backups.ledger_check import ledger_differences
from larp.campaign.campaigns.services import update_campaign
from larp.campaign.demo.outbox import sent_by
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.events.take_back import preview_take_back, take_back_day
from larp.campaign.ledger import exemptions, stocks
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.services import adjust, reverse, spend
from larp.campaign.outbox.services import receive
from larp.campaign.paper.checks import check_fatigue
from larp.campaign.paper.tallies import Count, record_tallies
from larp.campaign.paper.usage import stock_key, stock_usage_on, usage_key, usage_on
from larp.campaign.rituals import services as rituals
from larp.campaign.rituals.models import Ritual
from tests.cast import Script, browser_of
from tests.helpers import form_values, refused, stored_data


@pytest.fixture
def event(cast, at):
    at("2031-05-02 23:30")
    yield events.open_event(cast.staff, cast.event())
    assert list(ledger_differences(cast.campaign)) == []


def today(cast):
    return current_day(cast.campaign)


def new_day(cast):
    return events.start_new_day(cast.staff, today(cast).event, after=today(cast).number)


def take_back(cast):
    return take_back_day(cast.staff, today(cast))


def tire(cast, amount, pool="fatigue"):
    return spend(cast.player, cast.ysolde, pool, amount)


def tally(cast, paper, stands=""):
    count = Count(usage_key(cast.ysolde, "fatigue"), paper, stands)
    record_tallies(cast.staff, today(cast), [count])


def usage(cast):
    return usage_on(today(cast), [cast.ysolde])[cast.ysolde.pk]["fatigue"]


def test_the_page_says_what_it_will_do_and_then_does_it_keeping_every_entry(cast, event):
    tire(cast, 15)
    tire(cast, 2, "mana")
    mistake = new_day(cast)
    tire(cast, 10)
    tire(cast, 3, "mana")
    adjust(cast.staff, cast.marrow, "bones", 2, "Won")
    staff, url = browser_of(cast.staff), cast.url("take-back-day", mistake)
    assert url in staff.get(cast.url("events")).text
    before = stored_data()
    page = staff.get(url)
    assert stored_data() == before
    for words in ("3 entries", "Ysolde</bdi>: 5 Fatigue", "Saturday at 10:00"):
        assert words in page.text
    for _ in range(2):
        assert staff.post(url, form_values(page)).status_code == 302
    assert (today(cast).number, cast.total("fatigue"), cast.total("mana")) == (1, 20, 3)
    assert cast.total("bones", cast.marrow) == 30
    assert stored_data()["ledger.Entry"][:-1] == before["ledger.Entry"]
    sheet = browser_of(cast.player).get(cast.url("sheet", cast.ysolde)).text
    assert "took back day 2" in sheet
    assert ", day 2" not in sheet


def test_the_real_boundary_still_comes_after_an_early_press(cast, event, at):
    new_day(cast)
    tire(cast, 4)
    take_back(cast)
    at("2031-05-03 09:59")
    assert (today(cast).number, cast.total("fatigue")) == (1, 4)
    at("2031-05-03 10:00")
    assert (today(cast).number, cast.total("fatigue")) == (2, 0)


def test_a_second_press_after_the_automatic_one_gives_the_last_morning_back(cast, event, at):
    at("2031-05-03 10:02")
    new_day(cast)
    assert take_back(cast).number == 2
    at("2031-05-04 10:00")
    assert today(cast).number == 3


def test_a_scheduled_day_does_not_start_again_and_can_be_started_later(cast, event, at):
    at("2031-05-03 10:30")
    page = browser_of(cast.staff).get(cast.url("take-back-day", today(cast))).text
    assert "Saturday at 10:00 has passed" in page
    take_back(cast)
    at("2031-05-03 12:00")
    assert today(cast).number == 1
    new_day(cast)
    at("2031-05-04 10:00")
    assert today(cast).number == 3


def test_only_today_is_taken_back_and_days_go_one_after_another(cast, event):
    tire(cast, 1)
    second = new_day(cast)
    tire(cast, 2)
    third = new_day(cast)
    tire(cast, 4)
    with refused("not_today"):
        take_back_day(cast.staff, second)
    for day in (third, third, second, third):
        take_back_day(cast.staff, day)
    assert (today(cast).number, cast.total("fatigue"), usage(cast).phone) == (1, 7, 7)


@pytest.mark.parametrize(("pool", "amounts"), [("fatigue", (15, 10)), ("mana", (6, 5))])
def test_undoing_a_spend_takes_back_what_was_written_off_first(cast, event, pool, amounts):
    untouched, sign = cast.total(pool), 1 if pool == "fatigue" else -1
    first = tire(cast, amounts[0], pool)
    new_day(cast)
    small, rest = tire(cast, 1, pool), tire(cast, amounts[1] - 1, pool)
    take_back(cast)
    at_the_bound = cast.total(pool)
    reverse(cast.player, small)
    assert cast.total(pool) == at_the_bound
    reverse(cast.player, rest)
    assert cast.total(pool) == untouched + sign * amounts[0]
    reverse(cast.player, first)
    assert cast.total(pool) == untouched


def test_bones_lowered_on_the_mistaken_day_still_bound_fatigue(cast, event):
    tire(cast, 15)
    new_day(cast)
    adjust(cast.staff, cast.ysolde, "bones", -8, "Cracked")
    take_back(cast)
    assert (cast.total("fatigue"), cast.total("bones")) == (12, 12)


def test_a_card_is_tallied_as_usual_after_a_write_off(cast, event):
    tire(cast, 15)
    new_day(cast)
    tire(cast, 10)
    take_back(cast)
    tally(cast, 25)
    assert (cast.total("fatigue"), usage(cast).is_disputed) == (20, False)
    tally(cast, 18, "paper")
    assert (cast.total("fatigue"), usage(cast).is_disputed) == (18, False)
    tally(cast, None)
    assert cast.total("fatigue") == 20


@pytest.mark.parametrize("first_tally", [None, 5])
def test_a_card_tallied_on_the_mistaken_day_is_not_counted_twice(cast, event, first_tally):
    tire(cast, 5)
    tally(cast, first_tally)
    new_day(cast)
    tally(cast, 7)
    take_back(cast)
    assert (cast.total("fatigue"), usage(cast).paper) == (7, 7)


def test_a_card_checked_on_the_mistaken_day_is_not_counted_twice(cast, event):
    tire(cast, 5)
    with writing():
        check_fatigue(cast.staff, cast.ysolde, new_day(cast), 7)
    take_back(cast)
    assert cast.total("fatigue") == 7


def test_an_items_tallies_are_added_up(cast, event):
    wand = stocks.give_item(cast.staff, cast.ysolde, "Wand", capacity=5)
    record_tallies(cast.staff, today(cast), [Count(stock_key(wand), 1)])
    record_tallies(cast.staff, new_day(cast), [Count(stock_key(wand), 2)])
    (used,) = stock_usage_on(take_back(cast), [cast.ysolde])
    assert (used.paper, used.available, used.is_disputed) == (3, 2, False)


def test_rituals_of_both_days_can_be_used_agreed_to_and_undone(cast, event):
    update_campaign(cast.organiser, {"prepared_expire": True})
    cast.staff.campaign.refresh_from_db()
    ward = Ritual.objects.create(
        campaign=cast.campaign,
        name="Ward",
        bones_needed=1,
        fatigue_cost=2,
        activations=1,
        is_cooperative=True,
    )
    rituals.cast(cast.staff, ward, cast.ysolde)
    new_day(cast)
    recorded = rituals.cast(cast.staff, ward, cast.ysolde)
    asked = rituals.cast(cast.player, ward, cast.ysolde, assistants=[(cast.marrow, 1)])
    assert len(stocks.held_by(cast.ysolde, today(cast))) == 1
    assert len(stocks.held_by(cast.ysolde, take_back(cast))) == 2
    rituals.consent(cast.rival, asked, cast.marrow)
    rituals.undo(cast.staff, recorded)
    assert (cast.total("fatigue"), cast.total("fatigue", cast.marrow)) == (3, 1)


def test_a_curse_lifted_before_the_mistake_and_laid_again_during_it_is_one(cast, event):
    tire(cast, 2)
    exemptions.exempt(cast.staff, cast.ysolde, "First")
    new_day(cast)
    exemptions.lift_exemption(cast.staff, cast.ysolde)
    new_day(cast)
    exemptions.exempt(cast.staff, cast.ysolde, "Second")
    tire(cast, 3)
    take_back(cast)
    new_day(cast)
    assert (cast.total("fatigue"), cast.ysolde.exemptions.get().reason) == (5, "Second")


def test_a_phone_that_still_names_the_mistaken_day_is_not_held(cast, event, at):
    mistake = new_day(cast)
    early = sent_by(cast.player, cast.ysolde, "fatigue", 3, mistake)
    first = take_back(cast)
    sheet = browser_of(cast.player).get(cast.url("sheet-snapshot")).json()
    assert sheet["day"]["joined"] == [str(mistake.uuid)]
    assert receive(cast.player, early).entry.game_day == first
    at("2031-05-03 11:00")
    late = receive(cast.player, sent_by(cast.player, cast.ysolde, "fatigue", 1, mistake))
    assert (late.state, cast.total("fatigue")) == ("recorded", 1)


def test_an_event_opened_by_mistake_is_planned_again_and_starts_at_day_one(cast, event):
    tire(cast, 3)
    assert take_back(cast).event is None
    event.refresh_from_db()
    assert (event.state, event.days.count(), cast.total("fatigue")) == ("planned", 0, 3)
    with refused("event_not_open"):
        take_back(cast)
    events.open_event(cast.staff, event)
    assert (today(cast).number, cast.total("fatigue")) == (1, 0)


def test_an_old_event_reopened_by_mistake_is_closed_again(cast, event):
    events.close_event(cast.staff, event)
    summer = events.open_event(cast.staff, cast.event(name="Summer"))
    events.close_event(cast.staff, summer)
    events.open_event(cast.staff, event)
    assert take_back(cast).event == summer
    event.refresh_from_db()
    assert event.state == "closed"


def test_the_preview_asks_no_more_of_the_database_for_more_characters(cast, event):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            preview_take_back(cast.staff, today(cast))
        return len(asked)

    tire(cast, 1)
    new_day(cast)
    before = queries()
    for name in ("Al", "Bo"):
        spend(cast.staff, cast.character(name), "fatigue", 1)
    assert queries() == before


def test_an_opening_with_tallies_stands(cast, event):
    tally(cast, 4)
    with refused("has_tallies"):
        take_back(cast)


def test_a_script_sees_the_outcome_and_takes_the_day_back(cast, event):
    first, script = today(cast), Script(cast.staff)
    tire(cast, 15)
    url = cast.url("api-take-back-day", new_day(cast))
    tire(cast, 10)
    outcome = script.get(url).json()
    assert outcome["written_off"] == [
        {"character": str(cast.ysolde.uuid), "pool": "fatigue", "amount": 5}
    ]
    assert script.post(url).json() == outcome["goes_on"]
    newest = script.get(cast.url("api-entries", cast.ysolde)).json()["results"][:3]
    assert {entry["game_day"] for entry in newest} == {str(first.uuid)}


@pytest.mark.parametrize("seed", range(4))
def test_any_mix_of_days_curses_and_spends_leaves_a_sound_ledger(cast, event, seed):
    rng, ysolde = random.Random(seed), cast.ysolde

    def pool():
        return rng.choice(["fatigue", "mana"])

    steps = [
        *[lambda: tire(cast, rng.randint(1, 8), pool())] * 5,
        *[lambda: new_day(cast), lambda: today(cast).number > 1 and take_back(cast)] * 2,
        lambda: adjust(
            cast.staff, ysolde, rng.choice(["bones", "full-mana"]), rng.randint(-3, 3), "Why"
        ),
        lambda: reverse(cast.staff, rng.choice(Entry.objects.filter(character=ysolde)[:8])),
        lambda: tally(cast, rng.choice([None, 3, 12])),
        lambda: exemptions.exempt(cast.staff, ysolde, "Why"),
        lambda: exemptions.lift_exemption(cast.staff, ysolde),
    ]
    for _ in range(120):
        with suppress(Refusal):
            rng.choice(steps)()
        assert 0 <= cast.total("fatigue") <= cast.total("bones")
        assert 0 <= cast.total("mana") <= cast.total("full-mana")
    assert cast.campaign.days.exclude(joined_to=None).exists()
