"""Every route, for every role, another campaign's organiser and a stranger."""

from copy import deepcopy

import pytest
from django.contrib.messages import ERROR, get_messages
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from larp.base.server.middleware import CONTENT_SECURITY_POLICY
from larp.base.web.kept_pages import kept_policy
from tests.cast import Script, browser_of
from tests.helpers import stored_data
from tests.site.every_route.route import RANKS, Route
from tests.site.every_route.routes import ROUTES, site_routes
from tests.site.every_route.writes import kept_writes


def was_turned_away(route, response):
    if response.status_code == 302:
        has_error = any(each.level == ERROR for each in get_messages(response.wsgi_request))
        return has_error or (response.url.startswith("/sign-in/") and route.name != "sign-out")
    return response.status_code in (401, 403, 404)


@pytest.fixture(scope="module")
def clients(furnished, django_db_blocker):
    """By rank, a browser and a script, each with the cookies that it signed in with."""
    with django_db_blocker.unblock():
        viewers = {rank: getattr(furnished[0], rank) for rank in RANKS[1:]}
        made = {rank: [browser_of(viewer), Script(viewer)] for rank, viewer in viewers.items()}
    made["stranger"] = [Client()]
    return {rank: [(each, deepcopy(each.cookies)) for each in made[rank]] for rank in RANKS}


def test_every_route_is_listed():
    assert {route.name for route in ROUTES} == set(site_routes())


@pytest.mark.any_database
def test_every_method_is_listed(cast, scene):
    listed, client = {(route.name, route.method) for route in ROUTES}, browser_of(cast.organiser)
    for name in site_routes():
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE"):
            if (name, method) not in listed:
                response = scene.send(client, Route(name, method, RANKS[0]))
                assert response.status_code == 405, (method, name)


@pytest.mark.any_database
@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_a_route_admits_just_those_whom_it_should(clients, scene, rolled_back, route):
    is_kept = route.name in ("my-sheet", "offline-board")
    policy = kept_policy() if is_kept else CONTENT_SECURITY_POLICY
    for rank in RANKS:
        for client, cookies in clients[rank][: 2 if route.is_api else 1]:
            client.cookies = deepcopy(cookies)
            with rolled_back(), CaptureQueriesContext(connection) as queries:
                response = scene.send(client, route)
                assert response["Content-Security-Policy"] == policy
                is_barred = isinstance(client, Script) and not route.takes_tokens
                is_allowed = route.allows(rank) and not is_barred
                assert was_turned_away(route, response) != is_allowed, rank
                if is_allowed:
                    assert response.status_code < 400, (rank, response.text[-2000:])
                else:
                    assert kept_writes(queries) == [], rank


def test_every_route_works_for_the_first_rank_that_it_admits(clients, scene, rolled_back):
    for route in ROUTES:
        for rank in list(filter(route.allows, RANKS))[:1]:
            client, cookies = clients[rank][0]
            client.cookies = deepcopy(cookies)
            with rolled_back():
                assert scene.send(client, route).status_code < 400, route


def test_our_ids_open_nothing_under_another_campaigns_address(cast, scene):
    client, before = browser_of(cast.outsider), stored_data()
    routes = [each for each in ROUTES if scene.ids_in(each) and "slug" in scene.parameters(each)]
    assert len(routes) > 40
    # A job's id is made up by its asker, and means nothing to anyone else.
    for route in (each for each in routes if each.name not in ("api-job", "api-cancel-job")):
        # A laptop is the site's, and is refused to all but its owner before it is looked for.
        status = 403 if route.name == "revoke-laptop" else 404
        assert scene.send(client, route, slug="elsewhere").status_code == status, route
    assert stored_data() == before
