from datetime import date, time

import pytest

from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.ledger.services import spend
from larp.campaign.paper.cards import card_days
from tests.cast import browser_of
from tests.helpers import race, refused


def day_number(cast):
    return current_day(cast.campaign).number


def test_opening_an_event_starts_a_fresh_day(cast):
    spend(cast.player, cast.ysolde, "fatigue", 5)
    events.open_event(cast.staff, cast.event())
    assert (day_number(cast), cast.total("fatigue")) == (1, 0)


def test_a_night_of_play_is_one_day_until_ten(cast, at):
    at("2031-05-02 23:30")
    events.open_event(cast.staff, cast.event())
    spend(cast.player, cast.ysolde, "fatigue", 5)
    spend(cast.player, cast.ysolde, "mana", 5)
    at("2031-05-03 09:59")
    assert (cast.total("fatigue"), cast.total("mana")) == (5, 3)
    at("2031-05-03 10:00")
    assert (cast.total("fatigue"), cast.total("mana"), cast.total("bones")) == (0, 8, 20)


def test_days_are_not_missed_while_the_laptop_sleeps_and_stop_with_the_event(cast, at):
    at("2031-05-02 23:30")
    events.open_event(cast.staff, cast.event())
    at("2031-06-01 12:00")
    assert day_number(cast) == 3


def test_the_boundary_keeps_to_the_wall_clock_across_daylight_saving(cast, at):
    at("2031-03-29 12:00")
    events.open_event(cast.staff, cast.event(date(2031, 3, 28), date(2031, 3, 30)))
    at("2031-03-30 08:59", "UTC")
    assert day_number(cast) == 1
    at("2031-03-30 09:00", "UTC")
    assert day_number(cast) == 2


def test_an_early_day_replaces_the_next_scheduled_one_however_often_it_is_pressed(cast, at):
    at("2031-05-02 23:30")
    event = events.open_event(cast.staff, cast.event())
    at("2031-05-03 07:00")
    for _ in range(3):
        events.start_new_day(cast.staff, event, after=1)
    at("2031-05-03 10:01")
    assert day_number(cast) == 2
    at("2031-05-04 10:00")
    assert day_number(cast) == 3


def test_racing_readers_start_a_due_day_once(racing_cast, at):
    at("2031-05-02 23:30")
    event = events.open_event(racing_cast.staff, racing_cast.event())
    at("2031-05-03 10:00")
    assert race(*[lambda: day_number(racing_cast)] * 6) == [2] * 6
    assert event.days.count() == 2


def test_one_event_is_open_at_a_time_and_reopening_keeps_the_day(cast):
    first = events.open_event(cast.staff, cast.event())
    with refused("event_in_progress"):
        events.open_event(cast.staff, cast.event(name="Summer"))
    spend(cast.player, cast.ysolde, "fatigue", 5)
    events.close_event(cast.staff, first)
    with refused("event_not_open"):
        events.start_new_day(cast.staff, first, after=1)
    events.open_event(cast.staff, first)
    assert cast.total("fatigue") == 5


@pytest.mark.parametrize(
    ("details", "field"),
    [
        ({"last": date(2031, 5, 1)}, "ends_on"),
        ({"last": date(2032, 5, 1)}, "ends_on"),
        ({"first": date(9999, 12, 31), "last": date(9999, 12, 31)}, "starts_on"),
        ({"time_zone": "../etc"}, "time_zone"),
    ],
)
def test_impossible_events_are_refused(cast, details, field):
    with refused("invalid") as caught:
        cast.event(**details)
    assert list(caught.value.fields) == [field]


def test_history_shows_the_time_at_the_campsite(cast, at):
    at("2031-05-02 22:00", "America/New_York")
    events.open_event(cast.staff, cast.event(time_zone="America/New_York"))
    spend(cast.player, cast.ysolde, "fatigue", 5)
    assert "Fri 2 May, 22:00" in browser_of(cast.player).get(cast.url("sheet", cast.ysolde)).text


def test_changing_the_schedule_clears_nothing_in_the_past_and_no_date_twice(cast, at):
    at("2031-05-02 23:30")
    event = events.open_event(cast.staff, cast.event())
    at("2031-05-03 09:00")
    events.update_event(cast.staff, event, {"day_starts_at": time(8)})
    assert day_number(cast) == 1
    events.update_event(cast.staff, event, {"day_starts_at": time(10)})
    at("2031-05-03 10:30")
    events.update_event(cast.staff, event, {"day_starts_at": time(11)})
    at("2031-05-04 10:59")
    assert day_number(cast) == 2
    at("2031-05-04 11:00")
    assert day_number(cast) == 3


@pytest.mark.parametrize("opened", ["2031-05-02 08:39", "2031-05-01 19:00"])
def test_an_event_opened_early_keeps_to_the_days_on_its_printed_cards(cast, at, opened):
    at("2031-04-20 12:00")
    event = cast.event()
    printed = [(day.number, day.starts_at) for day in card_days(cast.staff, event)]
    at(opened)
    browser_of(cast.staff).post(cast.url("open-event", event))
    at("2031-05-03 09:59")
    assert day_number(cast) == 1
    at("2031-05-04 10:00")
    event.refresh_from_db()
    assert [(day.number, day.starts_at) for day in card_days(cast.staff, event)][1:] == printed[1:]


def test_a_day_started_late_takes_the_place_of_that_mornings_and_not_of_the_next(cast, at):
    at("2031-05-02 23:30")
    event = events.open_event(cast.staff, cast.event())
    at("2031-05-03 09:00")
    events.update_event(cast.staff, event, {"day_starts_at": time(8)})
    events.start_new_day(cast.staff, event, after=1)
    at("2031-05-04 08:00")
    assert day_number(cast) == 3


def test_the_button_says_when_the_day_began_and_which_start_it_replaces(cast, at):
    at("2031-05-02 23:30")
    events.open_event(cast.staff, cast.event())
    at("2031-05-03 10:02")
    page = browser_of(cast.staff).get(cast.url("events")).text
    assert "Day 2 began 2\xa0minutes ago. Start day 3 now?" in page
    assert "It takes the place of the one on Sunday at 10:00." in page
