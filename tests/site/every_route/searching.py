"""Reading every page and reply as one person, to look for what they should not see."""

from tests.cast import browser_of
from tests.site.every_route.routes import ROUTES

READS = [route for route in ROUTES if route.method == "GET" and route.name != "api-schema"]


def everything_seen_by(viewer, scene, *, skip=(), client=None, **overrides):
    client, seen = client or browser_of(viewer), {}
    for route in READS:
        if route.name not in (*skip, "api-docs"):
            parameters = {k: v for k, v in overrides.items() if k in scene.parameters(route)}
            response = scene.send(client, route, **parameters)
            seen[route.name] = f"{response.headers} {response.getvalue().decode(errors='replace')}"
    return seen


def where(seen, *secrets):
    return sorted(name for name, text in seen.items() if any(each in text for each in secrets))
