"""The laptop's one transfer at a time, which runs in a thread so that a page can show progress.

It is known only in memory. All that must outlast the process is in the trip's state.
"""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import connection
from django.utils.crypto import constant_time_compare

from larp.base.refusals import Conflict, Refusal
from larp.base.storage_faults import storage_refusal
from larp.campaign.camp.on_laptop import Report

Work = Callable[[Report], str]
logger = logging.getLogger(__name__)


@dataclass
class Job:
    title: str
    work: Work
    # The page with the button that started it.
    back: str
    # It alone opens the progress page, since taking replaces the account that began it.
    token: str = field(default_factory=secrets.token_urlsafe)
    step: str = "Starting"
    done: int = 0
    total: int = 0
    success: str = ""
    problem: str = ""

    @property
    def is_running(self) -> bool:
        return not (self.success or self.problem)

    def report(self, step: str, done: int, total: int) -> None:
        self.step, self.done, self.total = step, done, total

    def run(self) -> None:
        try:
            self.success = self.work(self.report)
        except Exception as error:
            refusal = error if isinstance(error, Refusal) else storage_refusal(error)
            if refusal is None:
                logger.exception("%s failed.", self.title)
            fault = "Bonecaster has a fault, and nothing is lost. The terminal has the details."
            self.problem = refusal.message if refusal else fault
        finally:
            connection.close()


_lock = threading.Lock()
_latest: list[Job] = []


def start(job: Job) -> Job:
    """Start the job and return it. A second press of a button gets the job of the first."""
    if (earlier := running()) and earlier.work is job.work:
        return earlier
    with none_running():
        _latest[:] = [job]
        threading.Thread(target=job.run, name="camp", daemon=True).start()
    return job


def running() -> Job | None:
    return next((job for job in _latest if job.is_running), None)


def find(token: str) -> Job | None:
    return next((job for job in _latest if constant_time_compare(job.token, token)), None)


@contextmanager
def none_running() -> Iterator[None]:
    with _lock:
        if job := running():
            raise Conflict("busy", f"“{job.title}” is under way. Wait until it has finished.")
        yield
