"""Schemathesis makes requests from our schema, and holds the replies to it.

Django's test client sends them, so none leaves the process.
"""

import json
import re
from functools import cache

import hypothesis.core
import pytest
import requests
import schemathesis
from django.urls import reverse
from hypothesis import Phase, given, note
from hypothesis import strategies as st
from schemathesis.specs.openapi import checks

from larp.site.reference.web import openapi
from tests.cast import browser_of
from tests.fuzzing import examples, no_hang
from tests.site.every_route.routes import ROUTES

pytestmark = pytest.mark.any_database
OPERATIONS = [
    route
    for route in ROUTES
    if route.is_api and route.name not in ("api-root", "api-schema", "api-docs")
]
CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module", autouse=True)
def _hypothesis_prints_again():
    """Schemathesis stops it from showing failing inputs, which later tests need."""
    printer = hypothesis.core.RepresentationPrinter
    yield
    hypothesis.core.RepresentationPrinter = printer


@cache
def schema():
    document = json.loads(json.dumps(openapi()))
    # A given configuration keeps it from looking for one in the folders above.
    config = schemathesis.Config.from_dict({"analysis": {"constants": {"enabled": False}}})
    return schemathesis.openapi.from_dict(document, config=config)


def operation_at(url, method):
    fitting = [
        path for path in openapi()["paths"] if re.fullmatch(re.sub("{.*?}", "[^/]+", path), url)
    ]
    return schema()[min(fitting, key=lambda path: path.count("{"))][method]


def check(case, url, reply):
    sent = requests.Request(case.method, f"http://testserver{url}").prepare()
    headers = {name: [value] for name, value in reply.items()}
    response = schemathesis.Response(reply.status_code, headers, reply.getvalue(), sent, 0, False)
    case.validate_response(response, checks=CHECKS)


@pytest.mark.parametrize("route", OPERATIONS, ids=str)
def test_an_operation_keeps_to_the_schema(cast, scene, rolled_back, route):
    ids = scene.parameters(route)
    url = reverse(route.name, kwargs=ids)
    operation, ids = operation_at(url, route.method), {name: str(ids[name]) for name in ids}
    rank = next(each for each in ("organiser", "referee", "player", "rival") if route.allows(each))
    client = browser_of(getattr(cast, rank))
    with rolled_back():
        check(operation.Case(path_parameters=ids), url, scene.send(client, route))
    if not (operation.body or operation.query):
        return

    modes = list(schemathesis.GenerationMode)
    cases = st.one_of(
        [operation.as_strategy(mode, path_parameters=ids, headers={}, cookies={}) for mode in modes]
    )

    @examples(3, phases=[Phase.generate])
    @given(cases, st.randoms())
    def fuzz(case, random):
        bodies = [case.body if isinstance(case.body, dict | list | str | int | float) else None]
        if isinstance(case.body, dict) and case.body and route.body:
            # Made-up ids name nothing, so one made-up field also goes into a body that works.
            name = random.choice(sorted(case.body))
            bodies.append(scene.fill(route.body) | {name: case.body[name]})
        query = {name: str(value) for name, value in (case.query or {}).items()}
        for body in bodies:
            note(f"Query {query!a}, body {body!a}")
            with rolled_back(), no_hang():
                reply = client.generic(
                    route.method, url, json.dumps(body), "application/json", query_params=query
                )
                check(case, url, reply)

    fuzz()
