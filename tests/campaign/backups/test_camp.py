from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client

from larp.campaign.backups import services
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.ledger.services import spend
from tests.cast import PASSWORD, Script, browser_of
from tests.helpers import refused, stored_data
from tests.site.every_route.routes import ROUTES, Scene

REASON = "At Fenwick <until> Monday"
SHOWN = "At Fenwick &lt;until&gt; Monday"


@pytest.fixture(autouse=True)
def hosted(settings):
    settings.HOSTED = True


def test_writes_are_refused_with_the_reason_until_it_reopens(cast):
    owner, script = browser_of(cast.organiser), Script(cast.staff)
    owner.post(cast.url("send-to-camp"), {"reason": REASON})
    before, body = stored_data(), {"pool": "fatigue", "amount": 1}
    reply = script.post(cast.url("api-spend", cast.ysolde), body)
    assert (reply.status_code, reply.json()["code"]) == (503, "read_only")
    assert REASON in reply.json()["message"]
    assert owner.post(cast.url("sheet", cast.ysolde), body).status_code == 503
    assert stored_data() == before
    owner.post(cast.url("reopen-site"))
    assert script.post(cast.url("api-spend", cast.ysolde), body).status_code == 201
    assert SHOWN not in owner.get(cast.url("characters")).text


def test_people_still_sign_in_and_are_told_why(cast):
    services.send_to_camp(cast.organiser, REASON)
    client = Client()
    assert SHOWN in client.get("/sign-in/").text
    page = client.post("/sign-in/", {"username": "staff", "password": PASSWORD}, follow=True)
    assert ("Stan" in page.text, SHOWN in page.text) == (True, True)
    assert SHOWN in browser_of(cast.player).get(cast.url("sheet", cast.ysolde)).text


def test_every_page_can_be_read_and_no_route_writes(cast):
    scene = Scene(cast)
    services.send_to_camp(cast.organiser, REASON)
    before = stored_data()
    # Signing in notes its time.
    del before["accounts.User"]
    for route in ROUTES:
        if route.name not in ("reopen-site", "send-to-camp") and "code" not in route.name:
            status = scene.send(browser_of(cast.organiser), route).status_code
            assert status < 500 or route.method != "GET", route
    assert {table: rows for table, rows in stored_data().items() if table in before} == before


def test_a_due_game_day_waits(cast, time_machine):
    time_machine.move_to(datetime(2031, 5, 2, 20, tzinfo=UTC))
    events.open_event(cast.staff, cast.event())
    services.send_to_camp(cast.organiser, REASON)
    time_machine.shift(timedelta(days=1))
    assert browser_of(cast.player).get(cast.url("sheet", cast.ysolde)).status_code == 200
    assert current_day(cast.campaign).number == 1
    with refused("read_only"):
        spend(cast.player, cast.ysolde, "fatigue", 1)
    services.reopen(cast.organiser)
    assert current_day(cast.campaign).number == 2
