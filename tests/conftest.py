import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import datetime, timedelta
from random import Random
from unittest.mock import patch
from zoneinfo import ZoneInfo

import pytest

from larp.base.memory import collect_garbage_seldom
from larp.base.rate_limits import COSTLY_WORK, WRITES
from larp.campaign.campaigns import feed
from larp.campaign.events import clock
from larp.campaign.joining.limits import STARTS, VISITS
from larp.site.odds.services import COUNTING
from tests.cast import Cast
from tests.server import Server, bonecaster
from tests.snapshot import Snapshot

collect_garbage_seldom()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    # Those with a demo or a browser take longest. Begun first, they leave no worker idle.
    items.sort(key=lambda item: {"chromium", "demo_build"}.isdisjoint(item.fixturenames))
    # A real browser can lose a race on a busy machine. The summary names each second try.
    for item in items:
        if os.environ.get("CI") and item.get_closest_marker("browser"):
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(autouse=True)
def _fresh_allowances():
    WRITES.forget()
    COSTLY_WORK.forget()
    COUNTING.forget()
    STARTS.forget()
    VISITS.forget()


@pytest.fixture(autouse=True)
def _same_csrf_tokens(monkeypatch):
    """A random one could spell, now and then, a word that must not be on the page."""
    letters = Random(0)

    def token(length, allowed_chars):
        return "".join(letters.choices(allowed_chars, k=length))

    monkeypatch.setattr("django.middleware.csrf.get_random_string", token)


@pytest.fixture(scope="session", autouse=True)
def _feed_is_not_trimmed():
    """PostgreSQL's ids run on from test to test, so the trimming's query could fall in any."""
    with patch.object(feed, "_KEPT", 10**9):
        yield


@pytest.fixture(scope="session", autouse=True)
def _time_passes():
    """The computer's own count follows `time_machine`, so that a move is no jump of the clock."""
    with patch.object(clock, "uptime", lambda: timedelta(seconds=time.time())):
        yield


@pytest.fixture
def at(time_machine):
    """Let time pass until the clocks at camp read this."""

    def move(text, zone="Europe/London"):
        moment = datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone))
        time_machine.move_to(moment.timestamp(), tick=False)

    return move


@pytest.fixture(scope="session")
def cast_snapshot(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        return Snapshot(Cast)


@pytest.fixture
def cast(cast_snapshot, db):
    return cast_snapshot.restore()


@pytest.fixture
def racing_cast(transactional_db):
    """The cast, committed, so that other threads can see it."""
    return Cast()


@pytest.fixture(scope="session")
def demo_build(tmp_path_factory):
    """The data folder and the output of `bonecaster demo`, run once for all the workers."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    data, output = shared / "pristine", shared / "pristine.txt"
    with closing(sqlite3.connect(shared / "pristine.lock", timeout=300)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not output.exists():
            # It would fail if the demo looked at this.
            result = bonecaster(data, "demo", variables={"DATABASE_URL": "nonsense"})
            assert result.returncode == 0, result.stderr
            output.write_text(result.stdout, encoding="utf-8")
    return data, output.read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def pristine_demo(demo_build):
    """A data folder to copy, never to use."""
    return demo_build[0]


@pytest.fixture
def demo(pristine_demo, tmp_path):
    with Server(shutil.copytree(pristine_demo, tmp_path / "data"), "--demo") as server:
        yield server
