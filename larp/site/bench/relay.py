"""How long a move takes to reach the other duelist's phone, through the real server."""

import json
import random
import statistics
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from typing import Any

from django.conf import settings
from django.test import Client
from django.urls import reverse

from dueling import rules
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.seats import seat
from dueling.duels.services import begin_duel
from dueling.duels.terms import Terms
from dueling.topics import duel_topic
from larp.base.transactions import writing
from larp.campaign.campaigns.models import AccessKey, Campaign, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.demo import ensure_demo
from larp.campaign.demo.campaign import SLUG
from larp.campaign.people import keys
from larp.site.bench.figure import Figure
from larp.site.bench.server import demo_server

ACTIONS = 200
_CSRF_TOKEN = "b" * 32


class Phone:
    """Does what the board's page does: it posts moves, and fetches the duel when told to look."""

    def __init__(self, port: int, player: Member, duel: Duel) -> None:
        browser = Client(headers={"host": "127.0.0.1"})
        link = keys.create_key(player, AccessKey.Kind.LINK, Role.PLAYER)
        browser.post(reverse("follow-link"), {"secret": keys.secret_of(link)})
        cookies = {
            settings.SESSION_COOKIE_NAME: browser.session.session_key,
            settings.CSRF_COOKIE_NAME: _CSRF_TOKEN,
        }
        self._headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "X-CSRFToken": _CSRF_TOKEN,
            "Content-Type": "application/json",
        }
        self._path = reverse("api-duel", args=[SLUG, duel.uuid])
        self._requests, self._live = (HTTPConnection("127.0.0.1", port, timeout=30) for _ in "ab")
        stream = f"/live/{SLUG}/?topics={duel_topic(duel.uuid)}"
        self._live.request("GET", stream, headers=self._headers)
        self._events = self._live.getresponse()

    def close(self) -> None:
        self._requests.close()
        self._live.close()

    def play(self, after: int, action: rules.Action) -> None:
        body = json.dumps({"after": after, "action": str(action)})
        self._request("POST", f"{self._path}actions/", body)

    def wait_for(self, number: int) -> float:
        """Returns the moment at which it has that action."""
        for line in self._events:
            if b"change" in line and self._request("GET", self._path)["number"] == number:
                return time.perf_counter()
        raise RuntimeError("The live stream ended, so there is nothing to measure.")

    def _request(self, method: str, path: str, body: str | None = None) -> Any:
        headers = self._headers | {"Idempotency-Key": str(uuid.uuid4())}
        self._requests.request(method, path, body, headers)
        response = self._requests.getresponse()
        answer = json.load(response)
        if response.status != 200:
            raise RuntimeError(f"The duel answered {answer}, so there is nothing to measure.")
        return answer


def measure_relay() -> list[Figure]:
    """Time moves between two phones. It needs a migrated demo database."""
    duel = _clocked_duel()
    assert duel.white.player
    assert duel.black.player
    game, times = long_game(LoadedDuel(duel).resume(), ACTIONS, random.Random(1)), []
    with (
        demo_server() as port,
        closing(Phone(port, duel.white.player, duel)) as white,
        closing(Phone(port, duel.black.player, duel)) as black,
        ThreadPoolExecutor(2) as pool,
    ):
        for after, (is_white, action) in enumerate(game):
            mover, watcher = (white, black) if is_white else (black, white)
            seen = pool.submit(watcher.wait_for, after + 1)
            started = time.perf_counter()
            mover.play(after, action)
            mover.wait_for(after + 1)
            times.append((seen.result() - started) * 1000)
    name = "A move reaches the other phone"
    return [
        Figure(f"{name}, median", statistics.median(times), "ms"),
        Figure(f"{name}, 99th percentile", statistics.quantiles(times, n=100)[-1], "ms", 250),
    ]


@writing()
def _clocked_duel() -> Duel:
    ensure_demo()
    campaign = Campaign.objects.get(slug=SLUG)
    duelists = campaign.characters.filter(status="active", player__role=Role.PLAYER)
    white = duelists[0]
    black = duelists.exclude(player=white.player)[0]
    organiser = Viewer.of(campaign.members.get(role=Role.ORGANISER))
    terms = Terms(tradition="running", clock_seconds=3600, increment_seconds=5)
    return begin_duel(organiser, seat(white), seat(black), terms)


def long_game(
    board: rules.Duel, length: int, luck: random.Random
) -> Iterator[tuple[bool, rules.Action]]:
    """Random actions, none of which ends the duel."""
    for _ in range(length):
        actions, mover = sorted(board.legal_actions(), key=str), board.to_act
        for action in luck.sample(actions, len(actions)):
            board.push(action)
            if not board.is_over:
                yield mover, action
                break
            board.pop()
