from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client

from larp.campaign.camp import at_home
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.ledger.services import spend
from tests.campaign.camp.computers import send_away
from tests.cast import PASSWORD, Script, browser_of
from tests.helpers import refused, stored_data
from tests.site.every_route.routes import ROUTES, Scene

REASON = "The game is at camp, and comes back here after the event."


@pytest.fixture(autouse=True)
def hosted(settings):
    settings.HOSTED = True


def test_writes_are_refused_with_the_reason_until_it_reopens(cast):
    owner, script = browser_of(cast.organiser), Script(cast.staff)
    send_away()
    before, body = stored_data(), {"pool": "fatigue", "amount": 1}
    reply = script.post(cast.url("api-spend", cast.ysolde), body)
    assert (reply.status_code, reply.json()["code"]) == (503, "read_only")
    assert REASON in reply.json()["message"]
    assert owner.post(cast.url("sheet", cast.ysolde), body).status_code == 503
    assert stored_data() == before
    owner.post(cast.url("reopen-site"))
    assert script.post(cast.url("api-spend", cast.ysolde), body).status_code == 201
    assert REASON not in owner.get(cast.url("characters")).text


def test_people_still_sign_in_and_are_told_why(cast):
    send_away()
    client = Client()
    assert REASON in client.get("/sign-in/").text
    page = client.post("/sign-in/", {"username": "staff", "password": PASSWORD}, follow=True)
    assert ("Stan" in page.text, REASON in page.text) == (True, True)
    assert REASON in browser_of(cast.player).get(cast.url("sheet", cast.ysolde)).text


def test_every_page_can_be_read_and_no_route_writes(cast):
    scene = Scene(cast)
    send_away()
    before = stored_data()
    # Signing in notes its time.
    del before["accounts.User"]
    for route in ROUTES:
        if route.name not in ("reopen-site", "revoke-laptop") and "code" not in route.name:
            status = scene.send(browser_of(cast.organiser), route).status_code
            assert status < 500 or route.method != "GET", route
    assert {table: rows for table, rows in stored_data().items() if table in before} == before


def test_a_due_game_day_waits(cast, time_machine):
    time_machine.move_to(datetime(2031, 5, 2, 20, tzinfo=UTC))
    events.open_event(cast.staff, cast.event())
    send_away()
    time_machine.shift(timedelta(days=1))
    assert browser_of(cast.player).get(cast.url("sheet", cast.ysolde)).status_code == 200
    assert current_day(cast.campaign).number == 1
    with refused("read_only"):
        spend(cast.player, cast.ysolde, "fatigue", 1)
    at_home.reopen(cast.organiser)
    assert current_day(cast.campaign).number == 2
