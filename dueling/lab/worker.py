"""Playing the runs that wait, oldest first. The web process never calls `work`."""

import logging
import threading
import time
from contextlib import suppress
from typing import Any

from django.db import OperationalError
from django.db.models import QuerySet

from dueling import experiments
from dueling.lab.models import Run
from dueling.lab.turn import taking_turn
from larp.campaigns.feed import DUELS, publish
from larp.core.models import Site
from larp.core.refusals import ReadOnly
from larp.core.transactions import writing

# Under DUELS, so that progress wakes the lab's pages alone, and not all that staff have open.
TOPIC = f"{DUELS}-lab"
STORE_SECONDS = 0.9
_RETRY_SECONDS = 0.5

logger = logging.getLogger(__name__)


def work(stopping: threading.Event, workers: int | None = None, **options: Any) -> None:
    """Returns when nothing waits, or soon after `stopping` is set. `options` go to experiments."""
    while has_work() and not stopping.is_set():
        with taking_turn() as is_ours, suppress(ReadOnly):
            if is_ours:
                abandon(Run.State.RUNNING, Run.State.INTERRUPTED)
                if run := _claim():
                    _play(run, stopping, workers, options)
                continue
        stopping.wait(_RETRY_SECONDS)


def has_work() -> bool:
    return Run.objects.filter(state=Run.State.WAITING).exists() and not Site.why_read_only()


def abandon(state: Run.State, outcome: Run.State) -> bool:
    """Ends every run in this state. Call it with the turn, which proves that none is in play."""
    runs = Run.objects.filter(state=state)
    return runs.exists() and _end(runs, outcome)


def announce(runs: QuerySet[Run] | None = None) -> None:
    """To the campaigns of these runs, or of all that are unfinished, whose places may change."""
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
    except Exception:
        logger.exception("A run of the balance lab failed.")
        _end(ours, Run.State.FAILED)
        return
    if report is None or Site.why_read_only():
        _end(ours, Run.State.INTERRUPTED)
    else:
        games, seconds = report["games"], time.monotonic() - started
        _end(ours, Run.State.FINISHED, report=report, done=games, total=games, seconds=seconds)


def _store(ours: QuerySet[Run], **progress: float) -> bool:
    """Returns whether to play on."""
    try:
        with writing():
            announce(ours)
            return bool(ours.update(**progress))
    except ReadOnly:
        return False
    except OperationalError:
        # A busy database is no reason to throw games away.
        return True


# A read-only site takes no result, but must not show as running what is not.
@writing(even_if_read_only=True)
def _end(runs: QuerySet[Run], state: Run.State, **values: Any) -> bool:
    announce()
    return bool(runs.update(state=state, **values))
