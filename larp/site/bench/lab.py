"""How long a run of the lab takes on the real server, and how quick a sheet stays meanwhile."""

import json
import statistics
import time
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection

from django.urls import reverse

from dueling.lab.models import Run
from dueling.lab.questions import EDGE, USUAL_GAMES
from larp.base.transactions import writing
from larp.campaign.campaigns.models import AccessKey, Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.people import keys
from larp.site.bench.figure import Figure
from larp.site.bench.server import demo_server
from larp.site.bench.sheet import demo_sheet, sign_in, time_requests

_LONGEST_SECONDS = 1800


def measure_lab(*, games: int = USUAL_GAMES) -> list[Figure]:
    """Time the lab from asking to the answer, which includes starting the processes."""
    player, _, path = demo_sheet()
    with demo_server() as port:
        _, cookie = sign_in()
        started = time.monotonic()
        run = _start(port, player.campaign, games)
        _await(run, lambda: run.done > 0)
        times = time_requests(port, path, cookie)
        run.refresh_from_db()
        if not run.is_unfinished:
            raise RuntimeError("The run ended while sheets were being timed: play more games.")
        _await(run, lambda: not run.is_unfinished)
        seconds = time.monotonic() - started
    return [
        Figure(f"{games} games in the lab", seconds, "s", target=30 * games / USUAL_GAMES),
        Figure("Sheet while the lab runs, median", statistics.median(times), "ms"),
    ]


def _start(port: int, campaign: Campaign, games: int) -> Run:
    """Start a run through the API, so that it is the server which starts the worker."""
    with writing():
        staff = campaign.members.filter(role=Role.STAFF).earliest("id")
        token = keys.create_key(staff, AccessKey.Kind.TOKEN, Role.STAFF, "Bench")
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as server:
        server.request(
            "POST",
            reverse("api-lab-runs", args=[campaign.slug]),
            json.dumps({"question": EDGE, "games": games, "seed": 1}),
            {
                "Authorization": f"Bearer {keys.secret_of(token)}",
                "Content-Type": "application/json",
            },
        )
        response = server.getresponse()
        if response.status != 201:
            raise RuntimeError(f"The lab answered {response.status}, so nothing was measured.")
        return Run.objects.get(uuid=json.load(response)["id"])


def _await(run: Run, is_ready: Callable[[], bool]) -> None:
    deadline = time.monotonic() + _LONGEST_SECONDS
    while time.monotonic() < deadline:
        run.refresh_from_db()
        if not run.is_unfinished and run.state != Run.State.FINISHED:
            break
        if is_ready():
            return
        time.sleep(0.5)
    raise RuntimeError(f"The lab's run is {run.state}, so nothing was measured.")
