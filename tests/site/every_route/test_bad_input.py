"""Bad values in every field of every route: never a crash, and a refusal changes nothing."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.browser.hostile import NAMED, TAG, hostile
from tests.cast import browser_of
from tests.site.every_route.routes import ROUTES
from tests.site.every_route.writes import kept_writes

LONG, HUGE = "x" * 20_000, "9" * 30
# By what the field's good value looks like: values for a form, and further ones for the API.
BAD_VALUES = {
    r"\{\w+\}|True|False": (["", "\0"], [[None]]),
    r"-?[\d.]+": (["", "-1", "1.5", "NaN", HUGE], [None, -(10**30), float("inf")]),
    r"\d{4}-.*": (["", "\0", "0001-01-01"], [None, True]),
    r"(?s).*": (["", "\0", "a\nb", "ß<'\"%>🦴", LONG], [None, "\ud800", [None], {"\ud800": [1]}]),
}
# What PostgreSQL might take differently.
FOR_POSTGRES = ("\0", HUGE, LONG, "NaN")
WITH_BODIES = [route for route in ROUTES if route.body]


def bad_values(route):
    yield "operation_id", "\0"
    for name, good in route.body.items():
        texts, others = next(v for like, v in BAD_VALUES.items() if re.fullmatch(like, str(good)))
        for value in texts + others * route.is_api:
            if connection.vendor != "postgresql" or value in FOR_POSTGRES:
                yield name, value


@pytest.mark.parametrize("route", WITH_BODIES, ids=str)
def test_bad_values_are_accepted_or_explained(cast, scene, rolled_back, route):
    client, refusals = browser_of(cast.organiser), 0
    cookies = client.cookies.output(header="")
    for name, value in bad_values(route):
        client.cookies.load(cookies)
        with rolled_back(), CaptureQueriesContext(connection) as queries:
            response = scene.send(client, route, {name: value})
            if response.status_code < 400:
                continue
            refusals += 1
            assert response.status_code < 500, (name, value)
            assert kept_writes(queries) == [], (name, value)
            if route.is_api:
                assert response.json()["message"], (name, value)
            else:
                assert 'role="alert"' in response.text, (name, value)
    assert refusals > 0


@pytest.mark.any_database
def test_any_name_is_taken_unless_it_would_turn_its_neighbours_round(cast, scene, rolled_back):
    clients = {rank: browser_of(getattr(cast, rank)) for rank in ("organiser", "player")}
    wrong = []
    for route in WITH_BODIES:
        client = next((clients[rank] for rank in clients if route.allows(rank)), None)
        for field in route.body.keys() & set(NAMED) if client else ():
            # A formula's name is typed in duels, and so holds only words.
            odd = "גד'Imp" if "formula" in route.name else hostile("New")
            for name, is_taken in ((odd, True), ("New\u202ewen", False)):
                with rolled_back():
                    reply = scene.send(client, route, {field: name})
                assert route.is_api or TAG not in reply.text, route
                if (reply.status_code < 400) != is_taken:
                    wrong.append((str(route), name))
    assert wrong == []


def test_bad_queries_never_crash(cast, scene):
    client = browser_of(cast.organiser)
    for route in (route for route in ROUTES if route.method == "GET"):
        for value in ("\0", "-1", HUGE, "a " * 2000):
            query = dict.fromkeys(["q", "page", "page_size", "next"], value)
            assert scene.send(client, route, query).status_code in (200, 302, 403, 404), route


def test_a_crash_shows_no_details(cast, monkeypatch):
    client = browser_of(cast.staff, raise_request_exception=False)
    client.cookies["theme"] = "light"
    monkeypatch.setattr("larp.campaign.events.days._newest_day", lambda _: {}["a secret"])
    page, reply = client.get(cast.url("characters")), client.get(cast.url("api-today"))
    assert (page.status_code, reply.json()["code"]) == (500, "server_error")
    assert "fault in Bonecaster" in page.text
    assert 'data-theme="light"' in page.text
    assert "a secret" not in page.text + reply.text
