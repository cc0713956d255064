"""Asks for every route in process, and notes the processor time and the size of each reply."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from http import HTTPStatus
from itertools import product
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import transaction
from django.test import Client
from django.urls import resolve, reverse

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.demo import demo_secrets, ensure_demo
from larp.campaign.people import displays, keys
from larp.site.bench.crawl.forms import Form, forms_in
from larp.site.bench.crawl.routes import SKIPPED, TYPED, WRITES, addresses, site_routes
from larp.site.bench.crawl.samples import find_samples
from larp.site.bench.crawl.timings import LONGEST_MS, Crawl, Timing, Visit
from larp.site.bench.five_years import age_demo

_SCREEN = "screen"
# The first of each group who is let in is timed: the humblest, and the one who is shown most.
_ASKERS = ((Role.PLAYER, Role.REFEREE, _SCREEN), (Role.ORGANISER,))
# The best time counts. A poor one is tried again at the end, when a busy spell may have passed.
_LATER_TRIES = 3


def crawl_through_the_years() -> tuple[Crawl, Crawl]:
    ensure_demo()
    crawler = Crawler()
    demo = crawler.crawl()
    age_demo()
    return demo, crawler.crawl()


class Crawler:
    """Needs the demo and its static files. A second crawl tries harder where it finds growth."""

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
        self._earlier = self._found = Crawl()
        self._unsent = set[str]()
        self._asks: dict[Visit, Callable[[], Any]] = {}

    def crawl(self, routes: Collection[str] = (), writes: Collection[str] = WRITES) -> Crawl:
        """Time the named routes or else all, and the writes whose forms are on their pages."""
        self._earlier, self._found, self._unsent = self._found, Crawl(), set(writes)
        samples, parameters = find_samples(self.character), site_routes()
        for route in routes or (name for name in parameters if name not in SKIPPED):
            statuses = set(self._visit_all(route, addresses(route, parameters[route], samples)))
            if (
                min(statuses) >= HTTPStatus.BAD_REQUEST
                and HTTPStatus.METHOD_NOT_ALLOWED not in statuses
            ):
                self._found.unreached.append(route)
        for _ in range(_LATER_TRIES):
            for visit in filter(self._is_poor, self._found.timings):
                self._time_again(visit)
        self._found.unreached += [f"POST {route}" for route in sorted(self._unsent)]
        return self._found

    def _visit_all(self, route: str, paths: Sequence[str]) -> Iterator[int]:
        for (number, path), group in product(enumerate(paths), _ASKERS):
            for role in group:
                get = partial(self.clients[role].get, path)
                status, page = self._time(Visit(route, str(role), number), path, get)
                yield status
                if status == HTTPStatus.METHOD_NOT_ALLOWED:
                    return
                if status == HTTPStatus.OK and self._unsent and b'method="post"' in page:
                    self._send_forms(role, forms_in(page.decode(), path))
                if status not in (HTTPStatus.FORBIDDEN, HTTPStatus.UNAUTHORIZED):
                    break

    def _send_forms(self, role: str, forms: Sequence[Form]) -> None:
        by_route = {resolve(urlsplit(form.action).path).url_name: form for form in reversed(forms)}
        for route, form in by_route.items():
            if route in self._unsent:
                form.values |= TYPED.get(route, {})
                post = partial(_post_and_undo, self.clients[role], form)
                status, _ = self._time(Visit(route, str(role), 0, "POST"), form.action, post)
                if status < HTTPStatus.BAD_REQUEST:
                    self._unsent.remove(route)

    def _time(self, visit: Visit, path: str, ask: Callable[[], Any]) -> tuple[int, bytes]:
        """Note its time, unless it is refused. The first answer warms what it needs."""
        status, page, timing = _answer(ask, path)
        if status < HTTPStatus.BAD_REQUEST:
            self._found.timings[visit], self._asks[visit] = timing, ask
            self._time_again(visit)
        return status, page

    def _time_again(self, visit: Visit) -> None:
        best = self._found.timings[visit]
        status, _, timing = _answer(self._asks[visit], best.path)
        if status < HTTPStatus.BAD_REQUEST:
            self._found.timings[visit] = min(best, timing)

    def _is_poor(self, visit: Visit) -> bool:
        timing, earlier = self._found.timings[visit], self._earlier.timings.get(visit)
        return timing.ms > LONGEST_MS or (earlier is not None and timing.outgrows(earlier))


def _holder(secret: str) -> Viewer:
    link, _ = keys.find_link(secret)
    assert link is not None
    return Viewer.holding(link)


def _post_and_undo(client: Client, form: Form) -> Any:
    """It leaves the site as it was, and so pays for no commit."""
    with transaction.atomic():
        response = client.post(form.action, form.values | {"operation_id": str(uuid4())})
        transaction.set_rollback(True)
    # Or the next page would show what the form said it had done.
    client.cookies.pop(CookieStorage.cookie_name, None)
    return response


def _answer(ask: Callable[[], Any], path: str) -> tuple[int, bytes, Timing]:
    started = time.process_time()
    response = ask()
    page = response.getvalue()
    timing = Timing((time.process_time() - started) * 1000, len(page), path)
    return _status(response), page, timing


def _status(response: Any) -> int:
    """Its status, or the one that it stands for if it is a redirection that refuses."""
    if response.get("Location", "").startswith(reverse("sign-in")):
        return HTTPStatus.UNAUTHORIZED
    request = response.wsgi_request
    if request.method == "POST" and any(
        x.level == messages.ERROR for x in messages.get_messages(request)
    ):
        return HTTPStatus.CONFLICT
    return int(response.status_code)
