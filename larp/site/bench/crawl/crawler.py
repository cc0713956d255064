"""Asks for every route in process, and notes the processor time and the size of each reply."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from http import HTTPStatus
from typing import Any

from django.test import Client
from django.urls import reverse

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.demo import demo_secrets
from larp.campaign.people import displays, keys
from larp.site.bench.crawl.routes import SKIPPED, addresses, site_routes
from larp.site.bench.crawl.samples import find_samples
from larp.site.bench.crawl.timings import LONGEST_MS, Crawl, Timing, Visit

_SCREEN = "screen"
# The first of each group who is let in is timed: the humblest, and the one who is shown most.
_ASKERS = ((Role.PLAYER, Role.REFEREE, _SCREEN), (Role.ORGANISER,))
# The first answer warms what it needs. The best counts, and a poor one gets more tries.
_TRIES, _MOST_TRIES = 2, 4


class Crawler:
    """Needs the demo, and its static files collected."""

    def __init__(self) -> None:
        secrets = demo_secrets()
        organiser, player = (_holder(secrets[role]) for role in (Role.ORGANISER, Role.PLAYER))
        self.character = player.member.characters.earliest("id")
        self.clients = {
            role: Client(headers={"host": "127.0.0.1"}) for group in _ASKERS for role in group
        }
        for role in (Role.PLAYER, Role.REFEREE):
            self.clients[role].post(reverse("follow-link"), {"secret": secrets[role]})
        screen = keys.secret_of(displays.issue_display(organiser))
        self.clients[_SCREEN].post(reverse("follow-display"), {"secret": screen})
        assert organiser.member.user is not None
        backend = "django.contrib.auth.backends.ModelBackend"
        self.clients[Role.ORGANISER].force_login(organiser.member.user, backend)

    def crawl(self, earlier: Crawl | None = None, routes: Iterable[str] = ()) -> Crawl:
        """Time the named routes, or all. `earlier` is a crawl of the same site when smaller."""
        found, samples, parameters = Crawl(), find_samples(self.character), site_routes()
        for route in routes or (name for name in parameters if name not in SKIPPED):
            paths, statuses = addresses(route, parameters[route], samples), set()
            for number, path in enumerate(paths):
                for group in _ASKERS:
                    for role in group:
                        ask = partial(self.clients[role].get, path)
                        status, first = _time(ask, path)
                        statuses.add(status)
                        if status < HTTPStatus.BAD_REQUEST:
                            visit = Visit(route, str(role), number)
                            before = earlier.timings.get(visit) if earlier else None
                            found.timings[visit] = _best(ask, first, before)
                        if status not in (HTTPStatus.FORBIDDEN, HTTPStatus.UNAUTHORIZED):
                            break
                if HTTPStatus.METHOD_NOT_ALLOWED in statuses:
                    break
            else:
                if all(status >= HTTPStatus.BAD_REQUEST for status in statuses):
                    found.unreached.append(route)
        return found


def _holder(secret: str) -> Viewer:
    link, _ = keys.find_link(secret)
    assert link is not None
    return Viewer.holding(link)


def _best(ask: Callable[[], Any], best: Timing, earlier: Timing | None) -> Timing:
    for tries in range(1, _MOST_TRIES):
        is_poor = best.ms > LONGEST_MS or (earlier is not None and best.outgrows(earlier))
        if tries >= _TRIES and not is_poor:
            break
        status, timing = _time(ask, best.path)
        if status < HTTPStatus.BAD_REQUEST:
            best = min(best, timing)
    return best


def _time(ask: Callable[[], Any], path: str) -> tuple[int, Timing]:
    started = time.process_time()
    response = ask()
    size = len(response.getvalue())
    timing = Timing((time.process_time() - started) * 1000, size, path)
    is_turned_away = response.get("Location", "").startswith(reverse("sign-in"))
    return HTTPStatus.UNAUTHORIZED if is_turned_away else response.status_code, timing
