"""How quickly the real server sends a player's phone the sheet that it stores, over loopback."""

import statistics
import time
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection

from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from larp.base.transactions import writing
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import own_characters
from larp.campaign.demo import demo_secrets, ensure_demo
from larp.campaign.demo.outbox import sent_by
from larp.campaign.events.days import current_day
from larp.campaign.ledger.models import FATIGUE
from larp.campaign.outbox.services import receive
from larp.campaign.people.keys import find_link
from larp.site.bench.figure import Figure
from larp.site.bench.server import demo_server

LONG_HISTORY = 2000
WARM_UP = 20
REQUESTS = 300


def measure_sheet() -> list[Figure]:
    """Time serving sheets. It fills a migrated demo database with rubbish."""
    player, character, path = demo_sheet()
    with demo_server() as port:
        phone, cookie = sign_in()
        queries_before = _count_queries(phone, path)
        _lengthen_history(player, character)
        queries_after = _count_queries(phone, path)
        times = time_requests(port, path, cookie)
    sheet = f"Sheet with {LONG_HISTORY:,} entries"
    return [
        Figure(f"{sheet}, median", statistics.median(times), "ms", target=7),
        Figure(f"{sheet}, 99th percentile", statistics.quantiles(times, n=100)[-1], "ms"),
        Figure("Sheet with a few entries", queries_before, "queries"),
        Figure(sheet, queries_after, "queries", target=queries_before),
    ]


def demo_sheet() -> tuple[Viewer, Character, str]:
    """The demo's player, their character, and the path from which a phone fetches the sheet."""
    ensure_demo()
    link, _ = find_link(demo_secrets()[Role.PLAYER])
    assert link is not None
    player = Viewer.holding(link)
    character = own_characters(player)[0]
    path = f"{reverse('sheet-snapshot', args=[player.campaign.slug])}?character={character.uuid}"
    return player, character, path


def sign_in() -> tuple[Client, str]:
    """The player's phone, and its cookie."""
    phone = Client(headers={"host": "127.0.0.1"})
    phone.post(reverse("follow-link"), {"secret": demo_secrets()[Role.PLAYER]})
    return phone, f"{settings.SESSION_COOKIE_NAME}={phone.session.session_key}"


@writing()
def _lengthen_history(player: Viewer, character: Character) -> None:
    day = current_day(player.campaign)
    for _ in range(LONG_HISTORY // 2):
        sent = sent_by(player, character, FATIGUE, 1, day)
        receive(player, sent)
        receive(player, replace(sent, is_undone=True))


def _count_queries(phone: Client, path: str) -> int:
    with CaptureQueriesContext(connection) as queries:
        _require_ok(phone.get(path).status_code)
    return len(queries)


def time_requests(port: int, path: str, cookie: str) -> list[float]:
    times = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as server:
        for _ in range(WARM_UP + REQUESTS):
            started = time.perf_counter()
            server.request("GET", path, headers={"Cookie": cookie, "Accept-Encoding": "gzip"})
            response = server.getresponse()
            response.read()
            times.append((time.perf_counter() - started) * 1000)
            _require_ok(response.status)
    return times[WARM_UP:]


def _require_ok(status: int) -> None:
    if status != 200:
        raise RuntimeError(f"The sheet answered {status}, so there is nothing to measure.")
