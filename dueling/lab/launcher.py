"""The web process's side of the lab: it starts the worker's process, and notices its death."""

import logging
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from django.db import Error, connection, transaction

from dueling.lab import worker
from dueling.lab.models import Run
from dueling.lab.worker import taking_turn
from larp.base.processes import Child

MODULE = "larp.site.cli.lab_worker"
CRASHED = 1
_TEND_SECONDS = 5

# Held for as long as this process has a worker.
_has_worker = threading.Lock()
logger = logging.getLogger(__name__)


@contextmanager
def tending_queue() -> Iterator[None]:
    """While the block runs, take up the runs that a stop of the server or the database left."""
    stopping = threading.Event()

    def work() -> None:
        while not stopping.wait(_TEND_SECONDS):
            with _outlasting_outages():
                _tend()

    threading.Thread(target=work, name="lab queue", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def tend_queue() -> None:
    """See at once that no run is stuck. Whoever shows or queues one calls this."""
    transaction.on_commit(_tend, robust=True)


def _tend() -> None:
    if _has_worker.locked():
        return
    worker.requeue_abandoned()
    if worker.has_work() and _has_worker.acquire(blocking=False):
        threading.Thread(target=_mind_worker, name="lab", daemon=True).start()


def _mind_worker() -> None:
    with _outlasting_outages():
        try:
            status = _run_worker()
            if status not in (0, worker.NO_DATABASE):
                _clear_up_after_crash()
        finally:
            _has_worker.release()
        # A run may have been queued as the worker was leaving.
        if status != worker.NO_DATABASE:
            _tend()


@contextmanager
def _outlasting_outages() -> Iterator[None]:
    """Ignore a database fault in a thread's work, which the next look at the queue redoes."""
    try:
        with suppress(Error):
            yield
    finally:
        connection.close()


def _run_worker() -> int:
    """Run the worker's process to its end, and return its exit status."""
    try:
        with closing(Child(MODULE)) as child:
            return child.process.wait()
    except OSError:
        logger.exception("The balance lab could not start.")
        return CRASHED


def _clear_up_after_crash() -> None:
    with taking_turn() as is_ours:
        # The run may be what killed it, and one that died with no run would do so again for ever.
        if is_ours and not worker.abandon(Run.State.RUNNING, Run.State.INTERRUPTED):
            worker.abandon(Run.State.WAITING, Run.State.FAILED)
