"""The web process's side of the lab: it starts the worker's process, and notices its death."""

import logging
import subprocess
import sys
import threading

from django.db import OperationalError, connection, transaction

from dueling.lab import worker
from dueling.lab.models import Run
from dueling.lab.turn import taking_turn

# -P keeps whatever lies in the current folder from being imported.
COMMAND = [sys.executable, "-P", "-m", "larp.cli.lab_worker"]

# Held for as long as this process has a worker.
_has_worker = threading.Lock()
logger = logging.getLogger(__name__)


def tend_queue() -> None:
    """See that no run is stuck: whoever shows or queues one calls this. No timer can be missed."""
    transaction.on_commit(_tend, robust=True)


def _tend() -> None:
    if _has_worker.locked():
        return
    if Run.objects.filter(state=Run.State.RUNNING).exists():
        with taking_turn() as is_ours:
            if is_ours:
                worker.abandon(Run.State.RUNNING, Run.State.INTERRUPTED)
    if worker.has_work() and _has_worker.acquire(blocking=False):
        threading.Thread(target=_mind_worker, name="lab", daemon=True).start()


def _mind_worker() -> None:
    try:
        try:
            if not _run_worker():
                _clear_up_after_crash()
        finally:
            _has_worker.release()
        # A run may have been queued as the worker was leaving.
        _tend()
    except OperationalError:
        # Whoever next shows the lab tends the queue.
        pass
    finally:
        connection.close()


def _run_worker() -> bool:
    """Returns whether it left of its own accord."""
    try:
        # Nothing is written to the pipe. It closes however we die, which tells the worker to stop.
        with subprocess.Popen(
            COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            # Ctrl-C is the server's to answer. Each system ignores the other's way to say so.
            # A new session would not do: Linux shares time by session, whatever the priority.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        ) as process:
            return process.wait() == 0
    except OSError:
        logger.exception("The balance lab could not start.")
        return False


def _clear_up_after_crash() -> None:
    with taking_turn() as is_ours:
        # One that died before it took a run would do so again, for ever.
        if is_ours and not worker.abandon(Run.State.RUNNING, Run.State.INTERRUPTED):
            worker.abandon(Run.State.WAITING, Run.State.FAILED)
