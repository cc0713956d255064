"""Every form, sent twice under one operation id, and opened again with Back."""

from uuid import uuid4

import pytest
from django.contrib.messages import ERROR, get_messages
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.cast import browser_of
from tests.pages import form_with, words
from tests.site.every_route.route import RANKS, Route
from tests.site.every_route.routes import ROUTES
from tests.site.every_route.writes import kept_writes

POSTS = [route for route in ROUTES if route.method == "POST" and not route.is_api]
FORMS = [each for each in POSTS if any(map(each.allows, RANKS)) and not each.allows("outsider")]
PAGES = {route.name for route in ROUTES if route.method == "GET"}


@pytest.mark.any_database
@pytest.mark.parametrize("route", FORMS, ids=str)
def test_a_second_tap_counts_once_and_back_still_leads_somewhere(cast, scene, route):
    client = browser_of(getattr(cast, next(filter(route.allows, RANKS))))
    operation = {"operation_id": uuid4()}
    scene.send(client, route, operation)
    with CaptureQueriesContext(connection) as queries:
        second = scene.send(client, route, operation)
    assert second.status_code < 400
    assert kept_writes(queries) == []
    told = get_messages(client.get("/healthz").wsgi_request)
    assert [each.message for each in told if each.level == ERROR] == []
    if route.name in PAGES:
        assert scene.send(client, Route(route.name, "GET", route.least)).status_code != 404


def test_back_to_the_page_of_what_was_just_deleted_leads_on(cast, scene):
    client, route = browser_of(cast.player), Route("edit-bga", "GET", "player")
    page = scene.send(client, route)
    address, values = form_with(page, "Discard the draft")
    onward = client.post(address, values, headers={"Referer": page.wsgi_request.path}).url
    assert scene.send(browser_of(cast.staff), route).status_code == 404
    assert scene.send(client, route).url == onward
    assert "What that page showed is gone." in words(client.get(onward))


def test_the_same_id_with_other_values_is_still_refused(cast, scene):
    client, route = browser_of(cast.player), Route("edit-notes", "POST", "player")
    operation = {"operation_id": uuid4()}
    assert scene.send(client, route, operation | {"player_notes": "One"}).status_code == 302
    second = scene.send(client, route, operation | {"player_notes": "Two"})
    assert "already sent once with other values" in words(second)


def test_a_browser_is_told_which_of_its_drafts_were_saved(cast, scene):
    client, route = browser_of(cast.player), Route("edit-notes", "POST", "player")
    lost, refused, saved = uuid4(), uuid4(), uuid4()
    scene.send(client, route, {"operation_id": lost, "player_notes": "One"})
    client.cookies["sent_drafts"] = f"{lost}.{refused}.nonsense.{saved}"
    scene.send(client, route, {"operation_id": saved, "player_notes": "Two"})
    scene.send(client, route, {"operation_id": refused, "player_notes": "\0"})
    page = scene.send(client, Route("edit-notes", "GET", "player"))
    assert f'data-saved="{lost} {saved}"' in page.text
