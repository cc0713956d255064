"""The queue and the tracking of jobs, with stand-ins for the processes."""

import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from uuid import uuid4

import pytest

from larp.base.jobs import pool
from larp.base.jobs.tracking import Cancelled, Tracker
from larp.base.progress import hearing_progress
from larp.campaign.spreadsheets.roster.file import read_roster
from larp.campaign.spreadsheets.roster.saving import import_roster
from tests.faults.waiting import wait_until


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path


@pytest.fixture
def started(monkeypatch):
    """The workers that a pool has started. Their jobs are plain functions."""
    workers = []

    class Worker:
        def __init__(self):
            self.process, self.is_closed = SimpleNamespace(poll=lambda: None), False
            workers.append(self)

        def run(self, job, output, stopping):
            return job()

        def close(self):
            self.is_closed = True

    monkeypatch.setattr(pool, "Worker", Worker)
    return workers


def test_strangers_get_one_worker_and_half_of_a_bounded_queue(started, settings):
    settings.THREADS = 8
    workers, may_end, begun, waiting = pool.Pool(), threading.Event(), [], set()

    def ask(name):
        def job():
            begun.append(name)
            return may_end.wait(60)

        options = {"is_public": "stranger" in name, "while_waiting": lambda: waiting.add(name)}
        asked = threads.submit(workers.run, job, None, **options)
        wait_until(lambda: name in begun or name in waiting or asked.done())
        return asked

    with ThreadPoolExecutor(6) as threads:
        names = "stranger 1", "stranger 2", "stranger 3", "staff 1", "staff 2", "staff 3"
        asked = {name: ask(name) for name in names}
        running = list(begun)
        may_end.set()
    assert running == ["stranger 1", "staff 1"]
    refused = {name: x.exception().retry_after for name, x in asked.items() if x.exception()}
    assert refused == {"stranger 3": 5, "staff 3": 5}
    assert (len(begun), len(started)) == (4, pool.MOST_WORKERS)


def test_a_prepared_worker_is_used_and_ends_when_it_has_been_idle(started, monkeypatch):
    workers = pool.Pool()
    workers.prepare()
    workers.prepare()
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0)
    assert workers.run(lambda: "done", None) == "done"
    (worker,) = started
    wait_until(lambda: worker.is_closed)


def test_an_import_that_is_cancelled_at_any_report_saves_nothing(cast):
    roster = read_roster(cast.staff, b"character,bones\nAsh Anew,12\nBriar Anew,9\n")
    before = cast.campaign.characters.count()

    def is_saved_if_cancelled_after(reports):
        tracker, heard = Tracker(uuid4(), uuid4()), []

        def listener(done, total, doing):
            tracker.report(done, total, doing)
            assert tracker.read().doing == doing
            heard.append(doing)
            if len(heard) == reports:
                tracker.cancel()

        tracker.begin()
        try:
            with hearing_progress(listener):
                import_roster(cast.staff, roster)
        except Cancelled:
            assert cast.campaign.characters.count() == before
            return False
        return True

    assert next(n for n in range(1, 100) if is_saved_if_cancelled_after(n)) > 1
