"""The threads that carry jobs from the database to the engine's processes, and answers back."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connection
from django.utils.module_loading import import_string

from dueling.practice import replies
from dueling.thinking.jobs import Job
from dueling.thinking.process import Thinker
from larp.base.refusals import ReadOnly

logger = logging.getLogger(__name__)

# Each claims a `Job` if one is due. A queue is served only while those before it have none.
QUEUES = [
    "dueling.practice.replies.claim",
    "dueling.reviews.working.claim",
    "dueling.puzzles.searching.claim",
]
# One core is left to the site, where there is more than one.
PROCESSES = max(1, min(3, (os.cpu_count() or 1) - 1))
# How soon it finds a job that nobody woke it for, such as one whose claim has lapsed.
LOOK_SECONDS = 2


class Thinkers:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._threads: dict[threading.Thread, Thinker] = {}
        self._woken = threading.Event()
        self._stopping = threading.Event()

    def wake(self) -> None:
        """Have the threads look for jobs, starting them if need be. Returns at once."""
        with self._lock:
            while len(self._threads) < PROCESSES and not self._stopping.is_set():
                thinker = Thinker()
                thread = threading.Thread(target=self._work, args=[thinker], daemon=True)
                self._threads[thread] = thinker
                thread.start()
        self._woken.set()

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Take up what an earlier server left, and leave no process behind."""
        with suppress(Error, ReadOnly):
            replies.release_claims()
        self.wake()
        try:
            yield
        finally:
            self._stop()

    def _stop(self) -> None:
        with self._lock:
            self._stopping.set()
        self._woken.set()
        for thinker in self._threads.values():
            thinker.dismiss()
        for thread in self._threads:
            thread.join(0.3)

    def _work(self, thinker: Thinker) -> None:
        while not self._stopping.is_set():
            self._woken.clear()
            if not do_job(thinker) and not self._stopping.is_set():
                self._woken.wait(LOOK_SECONDS)
        thinker.close()
        connection.close()


def do_job(thinker: Thinker) -> bool:
    """Do the most urgent job that is due, and say whether. It never raises: the job comes again."""
    job: Job | None = None
    try:
        if job := next(filter(None, (import_string(claim)() for claim in QUEUES)), None):
            job.store(thinker.ask(job.question))
    except (Error, ReadOnly):
        connection.close()
    except Exception:
        if not thinker.is_dismissed:
            logger.exception("The engine could not answer.")
            with suppress(Exception):
                if job and job.put_off:
                    job.put_off()
    else:
        return job is not None
    return False


thinkers = Thinkers()
