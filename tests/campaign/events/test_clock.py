"""Telling a night's sleep from a clock that was set."""

from datetime import timedelta

import pytest
from django.utils import timezone

from larp.campaign.events import clock
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.ledger.services import reverse, spend
from tests.cast import Script, browser_of
from tests.helpers import form_values

QUESTION = "No game day starts until"


class Laptop:
    def __init__(self, at, monkeypatch):
        self._at, self._monkeypatch = at, monkeypatch

    def set_clock(self, text):
        uptime = clock.uptime()
        self._at(text)
        self._start_counting(uptime)

    def boot_at(self, text):
        self._at(text)
        self._monkeypatch.setattr(clock, "BOOT", f"booted at {text}")
        self._start_counting(timedelta())
        clock.note_readings()

    def _start_counting(self, uptime):
        booted = timezone.now() - uptime
        self._monkeypatch.setattr(clock, "uptime", lambda: timezone.now() - booted)


@pytest.fixture
def laptop(at, monkeypatch):
    return Laptop(at, monkeypatch)


@pytest.fixture
def event(cast, at):
    at("2031-05-02 23:30")
    return events.open_event(cast.staff, cast.event())


def day_number(cast):
    return current_day(cast.campaign).number


def is_asked(cast, viewer=None):
    return QUESTION in browser_of(viewer or cast.staff).get(cast.url("more")).text


def agree(cast):
    staff = browser_of(cast.staff)
    return staff.post(cast.url("clock"), form_values(staff.get(cast.url("clock"))))


def test_a_laptop_that_slept_asks_nothing_however_long(cast, event, at):
    at("2031-05-04 11:00")
    assert (day_number(cast), is_asked(cast)) == (3, False)


def test_a_laptop_that_was_off_overnight_asks_nothing(cast, event, at, laptop):
    at("2031-05-03 03:00")
    clock.note_readings()
    laptop.boot_at("2031-05-03 18:00")
    assert (day_number(cast), is_asked(cast)) == (2, False)


def test_a_small_correction_asks_nothing(cast, event, at, laptop):
    at("2031-05-03 09:58")
    laptop.set_clock("2031-05-03 10:01")
    assert (day_number(cast), is_asked(cast)) == (2, False)


def test_a_jump_starts_no_day_and_the_question_goes_with_it(cast, event, at, laptop):
    laptop.set_clock("2031-05-03 11:30")
    clock.note_readings()
    assert (day_number(cast), is_asked(cast), is_asked(cast, cast.player)) == (1, True, False)
    laptop.set_clock("2031-05-02 23:31")
    assert (day_number(cast), is_asked(cast)) == (1, False)
    at("2031-05-03 10:00")
    assert day_number(cast) == 2


@pytest.mark.parametrize("reading", ["2031-05-03 23:45", "2031-05-02 18:00", "2001-01-01 00:00"])
def test_a_start_at_a_time_that_no_night_explains_is_asked_about(cast, event, laptop, reading):
    laptop.boot_at(reading)
    assert (day_number(cast), is_asked(cast)) == (1, True)
    laptop.set_clock("2031-05-03 10:30")
    assert (day_number(cast), is_asked(cast)) == (2, False)


def test_a_clock_set_just_after_a_start_is_noticed(cast, event, laptop):
    laptop.boot_at("2031-05-03 08:00")
    laptop.set_clock("2031-05-03 11:00")
    assert (day_number(cast), is_asked(cast)) == (1, True)


def test_agreeing_starts_the_days_that_it_named(cast, event, laptop):
    laptop.boot_at("2031-05-04 11:00")
    events.update_event(cast.staff, event, {"name": "Renamed"})
    page = browser_of(cast.staff).get(cast.url("clock")).text
    assert "Sunday 4 May 2031, 11:00" in page
    assert "starts day 2 and day 3" in page
    agree(cast)
    assert (day_number(cast), is_asked(cast)) == (3, False)


def test_agreeing_to_a_time_that_the_clock_has_left_is_refused(cast, event, laptop):
    laptop.set_clock("2031-05-03 01:30")
    staff = browser_of(cast.staff)
    shown = form_values(staff.get(cast.url("clock")))
    laptop.set_clock("2031-05-04 11:00")
    page = staff.post(cast.url("clock"), shown, follow=True).text
    assert "Nothing was changed" in page
    assert day_number(cast) == 1


def test_an_event_opened_under_a_clock_that_ran_ahead_still_gets_its_days(cast, at, laptop):
    at("2032-01-01 12:00")
    events.open_event(cast.staff, cast.event())
    laptop.set_clock("2031-05-02 23:30")
    agree(cast)
    at("2031-05-03 10:00")
    assert day_number(cast) == 2


@pytest.mark.parametrize("reading", ["2031-05-03 23:45", "2031-08-01 12:00", "2001-01-01 00:00"])
@pytest.mark.parametrize("mishap", [Laptop.set_clock, Laptop.boot_at])
def test_a_day_started_by_hand_under_a_wrong_clock_replaces_the_real_next(
    cast, event, at, laptop, mishap, reading
):
    mishap(laptop, reading)
    assert events.start_new_day(cast.staff, event, after=1).number == 2
    laptop.set_clock("2031-05-02 23:30")
    clock.note_readings()
    at("2031-05-03 10:00")
    assert day_number(cast) == 2
    at("2031-05-04 10:00")
    assert day_number(cast) == 3


def test_an_entry_is_dated_without_the_jump_and_can_be_undone(cast, event, laptop):
    before = timezone.now()
    laptop.set_clock("2031-06-20 12:00")
    entry = spend(cast.player, cast.ysolde, "fatigue", 1)
    assert (entry.at, reverse(cast.player, entry).at) == (before, before)


def test_a_phone_is_told_the_time_without_the_jump_and_of_no_coming_day(cast, event, laptop):
    phone, before = browser_of(cast.player), timezone.now()
    laptop.set_clock("2031-06-20 12:00")
    sheet = phone.get(cast.url("sheet-snapshot")).json()
    assert (sheet["serverTime"], sheet["day"]["endsAt"]) == (before.timestamp() * 1000, None)


def test_a_script_can_ask_and_agree(cast, event, laptop):
    script = Script(cast.staff)
    assert script.get(cast.url("api-clock")).json()["is_doubted"] is False
    laptop.set_clock("2031-05-03 11:30")
    told = script.get(cast.url("api-clock")).json()
    assert (told["is_doubted"], told["jump_seconds"], told["days_due"]) == (True, 12 * 3600, 1)
    assert script.post(cast.url("api-clock"), {"now": told["now"]}).json()["number"] == 2
