"""Playing the runs that wait, oldest first. The web process never calls `work`.

One process for the whole site has the turn to play games. The lock dies with it.
"""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.db.models import QuerySet

from dueling import experiments
from dueling.lab.models import Run
from dueling.topics import DUELS
from larp.base.models import Site
from larp.base.refusals import ReadOnly
from larp.base.transactions import writing
from larp.campaign.campaigns.feed import publish

# Under DUELS, so that progress wakes the lab's pages alone, and not all that staff have open.
TOPIC = f"{DUELS}-lab"
STORE_SECONDS = 0.9
_RETRY_SECONDS = 0.5
OUTAGES = (OperationalError, InterfaceError)
# The exit status of a worker that has lost the database.
NO_DATABASE = 3

logger = logging.getLogger(__name__)

_POSTGRES_LOCK = int.from_bytes(b"lab")


def work(stopping: threading.Event, workers: int | None = None, **options: Any) -> None:
    """Play runs until none waits or `stopping` is set. `options` go to experiments.

    Raises one of OUTAGES if the database is lost, and leaves its run for `requeue_abandoned`.
    """
    while has_work() and not stopping.is_set():
        with taking_turn() as is_ours, suppress(ReadOnly):
            if is_ours:
                _requeue(Run.objects.filter(state=Run.State.RUNNING))
                if run := _claim():
                    _play(run, stopping, workers, options)
                continue
        stopping.wait(_RETRY_SECONDS)


def has_work() -> bool:
    return Run.objects.filter(state=Run.State.WAITING).exists() and not Site.why_read_only()


def requeue_abandoned() -> None:
    """Puts a run that is marked as running, but that no process is playing, back in the queue."""
    running = Run.objects.filter(state=Run.State.RUNNING)
    if running.exists():
        with taking_turn() as is_ours:
            if is_ours:
                _requeue(running)


def abandon(state: Run.State, outcome: Run.State) -> bool:
    """Ends every run in this state. Call it with the turn, which proves that none is in play."""
    runs = Run.objects.filter(state=state)
    return runs.exists() and _end(runs, outcome)


def announce(runs: QuerySet[Run] | None = None) -> None:
    """Refresh the lab's pages in the campaigns of these runs, or of all unfinished ones."""
    runs = Run.objects.filter(state__in=Run.UNFINISHED) if runs is None else runs
    for campaign_id in set(runs.values_list("campaign", flat=True)):
        publish(campaign_id, TOPIC)


@writing()
def _claim() -> Run | None:
    run = Run.objects.filter(state=Run.State.WAITING).order_by("id").first()
    if run is not None:
        run.state = Run.State.RUNNING
        run.save(update_fields=["state"])
        announce()
    return run


def _play(
    run: Run, stopping: threading.Event, workers: int | None, options: dict[str, Any]
) -> None:
    # Matches nothing once the run is cancelled.
    ours = Run.objects.filter(uuid=run.uuid, state=Run.State.RUNNING)
    started = stored = time.monotonic()

    def on_progress(done: int, total: int) -> bool:
        nonlocal stored
        if stopping.is_set():
            return False
        if time.monotonic() - stored < STORE_SECONDS:
            return True
        stored = time.monotonic()
        return _store(ours, done=done, total=total, seconds=stored - started)

    try:
        experiment = run.question.experiment(**options)
        report = experiments.run(experiment, workers=workers, on_progress=on_progress)
    except OUTAGES:
        raise
    except Exception:
        # A system that is shutting down may end the games' processes before this one.
        if not stopping.is_set():
            logger.exception("A run of the balance lab failed.")
            _end(ours, Run.State.FAILED)
            return
        report = None
    if report is None or Site.why_read_only():
        _requeue(ours)
    else:
        games, seconds = report["games"], time.monotonic() - started
        _end(ours, Run.State.FINISHED, report=report, done=games, total=games, seconds=seconds)


def _store(ours: QuerySet[Run], **progress: float) -> bool:
    """Save a run's progress, and return whether to play on."""
    link = connection.connection
    try:
        with writing():
            announce(ours)
            return bool(ours.update(**progress))
    except ReadOnly:
        return False
    except OperationalError:
        # A busy database is no reason to throw games away. A lost one has taken the turn with it.
        if connection.connection is not link or not connection.is_usable():
            raise
        return True


def _requeue(runs: QuerySet[Run]) -> None:
    """Put runs back in their place in the queue, to play the same games from the first."""
    if runs.exists():
        _end(runs, Run.State.WAITING, done=0, seconds=0)


# A read-only site takes no result, but must not show as running what is not.
@writing(even_if_read_only=True)
def _end(runs: QuerySet[Run], state: Run.State, **values: Any) -> bool:
    announce()
    return bool(runs.update(state=state, **values))


@contextmanager
def taking_turn() -> Iterator[bool]:
    """Take the lock if it is free, without waiting, and yield whether it was."""
    if connection.vendor == "postgresql":
        with closing(connection.copy()) as own, own.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_lock(%s)", [_POSTGRES_LOCK])
            yield bool(cursor.fetchone()[0])
        return
    # An empty SQLite file is a lock that works alike on every system.
    path = settings.DATA_FOLDER / "lab.lock"
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            is_ours = False
        else:
            is_ours = True
        yield is_ours
