"""Every route and method, from the tables. A route that none lists fails the tests."""

from functools import cache
from importlib import import_module
from pathlib import Path
from uuid import UUID

from django.urls import URLResolver, get_resolver, reverse

_NAMES = {path.stem for path in Path(__file__).with_name("tables").glob("*.py")} - {"main"}
TABLES = [
    import_module(f"tests.site.every_route.tables.{name}") for name in ("main", *sorted(_NAMES))
]
ROUTES = [route for table in TABLES for route in table.ROUTES]


def _routes_in(patterns, inherited=()):
    found = {}
    for each in patterns:
        parameters = (*inherited, *each.pattern.converters)
        if isinstance(each, URLResolver):
            found |= _routes_in(each.url_patterns, parameters)
        else:
            assert each.name not in found
            found[each.name] = parameters
    return found


@cache
def site_routes():
    """The site's real routes: each name, with the parameters in its URL."""
    return _routes_in(get_resolver().url_patterns)


class Scene:
    """What the routes' parameters point at. Each table furnishes its own."""

    def __init__(self, cast):
        # By route name, parameters that must point at something else.
        self.overrides = {}
        for table in TABLES:
            if hasattr(table, "furnish"):
                table.furnish(cast, self)

    def parameters(self, route):
        usual = {name: getattr(self, name) for name in site_routes()[route.name]}
        return usual | self.overrides.get(route.name, {})

    def fill(self, value):
        if isinstance(value, list):
            return [self.fill(each) for each in value]
        if isinstance(value, dict):
            return {name: self.fill(each) for name, each in value.items()}
        return value.format_map(vars(self)) if isinstance(value, str) else value

    def ids_in(self, route):
        return [name for name, value in self.parameters(route).items() if isinstance(value, UUID)]

    def send(self, client, route, changes=None, **parameters):
        url = reverse(route.name, kwargs=self.parameters(route) | parameters)
        body = {name: self.fill(value) for name, value in route.body.items()} | (changes or {})
        as_json = {"content_type": "application/json"} if route.is_api else {}
        if route.method == "GET":
            return client.get(url, changes)
        return getattr(client, route.method.lower())(url, body, **as_json)
