from datetime import date

import pytest

from larp.campaign.desk.services import check_in
from larp.campaign.events import services as events
from tests.cast import Script, browser_of
from tests.helpers import refused


@pytest.fixture
def staff(cast, at):
    at("2031-05-01 12:00")
    return browser_of(cast.staff)


def test_a_cancelled_event_leaves_the_desk_and_print_and_can_be_planned_again(cast, staff):
    spring = cast.event()
    cast.event(date(2031, 8, 1), date(2031, 8, 3), name="Summer")
    check_in(cast.staff, spring, cast.player.member, cast.ysolde)
    assert cast.url("cancel-event", spring) in staff.get(cast.url("events")).text
    staff.post(cast.url("cancel-event", spring), follow=True)
    for name in ("desk", "event-pack"):
        page = staff.get(cast.url(name)).text
        assert ("Summer" in page, "Spring" in page) == (True, False)
    with refused("event_cancelled"):
        events.open_event(cast.staff, spring)
    with refused("event_cancelled"):
        check_in(cast.staff, spring, cast.rival.member, cast.marrow)
    with refused("event_not_open"):
        events.close_event(cast.staff, spring)
    staff.post(cast.url("reinstate-event", spring))
    assert events.event_at_hand(cast.staff) == spring
    assert spring.attendances.count() == 1


def test_only_an_event_that_never_ran_can_be_cancelled(cast):
    script, event = Script(cast.staff), cast.event()
    assert script.post(cast.url("api-cancel-event", event)).json()["state"] == "cancelled"
    assert events.event_at_hand(cast.staff) is None
    assert script.post(cast.url("api-reinstate-event", event)).json()["state"] == "planned"
    for step in (events.open_event, events.close_event):
        step(cast.staff, event)
        assert script.post(cast.url("api-cancel-event", event)).json()["code"] == "event_has_run"
        assert script.post(cast.url("api-reinstate-event", event)).json()["code"] == "event_has_run"


def test_a_planned_event_whose_dates_have_passed_gives_way(cast, staff):
    missed = cast.event(date(2031, 1, 3), date(2031, 1, 5), name="Winter")
    assert events.event_at_hand(cast.staff) == missed
    spring = cast.event()
    assert events.event_at_hand(cast.staff) == spring
    events.close_event(cast.staff, events.open_event(cast.staff, spring))
    assert events.event_at_hand(cast.staff) == spring


@pytest.mark.parametrize("name", ["characters", "overview", "sheet"])
def test_a_closed_event_is_not_named_as_today(cast, staff, name):
    url = cast.url(name, cast.ysolde) if name == "sheet" else cast.url(name)
    event = events.open_event(cast.staff, cast.event())
    assert "Spring" in staff.get(url).text
    events.close_event(cast.staff, event)
    page = staff.get(url).text
    assert ("Between events" in page, "Spring" in page) == (True, False)
