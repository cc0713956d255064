from larp.campaign.desk.services import check_in
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from tests.cast import browser_of


def test_tallies_open_on_the_only_day_and_otherwise_ask_which(cast, at):
    at("2031-05-02 23:30")
    staff, event = browser_of(cast.staff), events.open_event(cast.staff, cast.event())
    check_in(cast.staff, event, cast.player.member, cast.ysolde)
    first = current_day(cast.campaign)
    assert "Save the tallies" in staff.get(cast.url("tallies")).text
    at("2031-05-03 09:00")
    second = events.start_new_day(cast.staff, event, after=1)
    page = staff.get(cast.url("tallies")).text
    assert "Save the tallies" not in page
    assert page.index(cast.url("day-tallies", first)) < page.index(cast.url("day-tallies", second))
    assert "Fri 2 May, 23:30 to Sat 3 May, 09:00" in page
    assert "1 card to enter" in page
