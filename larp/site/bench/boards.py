"""The pages that every move refreshes, on a busy evening late in a long campaign."""

import random
import statistics
import time
from collections.abc import Callable
from itertools import cycle

from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from dueling.duels import services
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import FORMAT_VERSION, Duel, ResultsMark
from dueling.duels.seats import seat
from dueling.duels.terms import Terms
from dueling.rules.status import Status
from larp.base.transactions import writing
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.demo import demo_secrets, ensure_demo
from larp.campaign.people import displays, keys
from larp.site.bench.figure import Figure

BOARDS = 20
PLIES = 60
RESULTS = 5000
REQUESTS = 40


def measure_hall() -> list[Figure]:
    """Needs a migrated demo database, and fills it with rubbish, so run it last."""
    call_command("collectstatic", interactive=False, verbosity=0)
    ensure_demo()
    secret = demo_secrets()[Role.ORGANISER]
    link, _ = keys.find_link(secret)
    assert link is not None
    viewer, luck = Viewer.holding(link), random.Random(1)
    slug = viewer.campaign.slug
    duelists = list(viewer.campaign.characters.filter(status=Character.Status.ACTIVE))
    laptop, screen = (Client(headers={"host": "127.0.0.1"}) for _ in range(2))
    laptop.post(reverse("follow-link"), {"secret": secret})
    screen.post(
        reverse("follow-display"), {"secret": keys.secret_of(displays.issue_display(viewer))}
    )
    boards, ladder = (reverse(name, args=[slug]) for name in ("boards", "ladder"))

    queries_before = _count_queries(laptop, boards)
    _fill_boards(viewer, duelists, luck)
    _add_results(duelists, luck, RESULTS)
    many, results = f"{BOARDS} live boards", f"{RESULTS:,} results"
    first = _time(laptop, ladder)
    after_one = _median(laptop, ladder, lambda: _add_results(duelists, luck, 1))
    return [
        Figure(f"{many}, median", _median(laptop, boards), "ms", target=50),
        Figure(many, _count_queries(laptop, boards), "queries", target=queries_before),
        Figure(f"Ladder of {results}, first time", first, "ms"),
        Figure(f"Ladder of {results}, after a new one", after_one, "ms", target=75),
        Figure(f"Tavern display, {many} and {results}", _median(screen, reverse("display")), "ms"),
    ]


@writing()
def _fill_boards(viewer: Viewer, duelists: list[Character], luck: random.Random) -> None:
    running = Duel.objects.filter(campaign=viewer.campaign, ended_at=None)
    seats, terms = cycle(map(seat, duelists)), Terms(tradition="running", clock_seconds=3600)
    while running.count() < BOARDS:
        duel = services.begin_duel(viewer, next(seats), next(seats), terms)
        for number in range(PLIES):
            if actions := sorted(map(str, LoadedDuel(duel).resume().legal_actions())):
                duel = services.play(viewer, duel, number, luck.choice(actions))


@writing()
def _add_results(duelists: list[Character], luck: random.Random, number: int) -> None:
    """Rows with no log, which the ladder never reads."""
    for _ in range(number):
        white, black = luck.sample(duelists, 2)
        Duel.objects.create(
            campaign_id=white.campaign_id,
            format_version=FORMAT_VERSION,
            settings={},
            white=white,
            black=black,
            status=Status.REPORTED,
            winner=luck.choice(["white", "black", ""]),
            is_ranked=True,
            ended_at=timezone.now(),
        )
    ResultsMark.renew(duelists[0].campaign_id)


def _count_queries(client: Client, path: str) -> int:
    with CaptureQueriesContext(connection) as queries:
        _time(client, path)
    return len(queries)


def _median(client: Client, path: str, before_each: Callable[[], None] = lambda: None) -> float:
    times = []
    for _ in range(REQUESTS):
        before_each()
        times.append(_time(client, path))
    return statistics.median(times)


def _time(client: Client, path: str) -> float:
    started = time.perf_counter()
    status = client.get(path).status_code
    if status != 200:
        raise RuntimeError(f"{path} answered {status}, so there is nothing to measure.")
    return (time.perf_counter() - started) * 1000
