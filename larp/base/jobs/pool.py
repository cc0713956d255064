"""The worker processes of one serving process, and the queue for them.

They keep the usual priority. A worker that had to wait for the processor while it held the write
lock would hold up every spend.
"""

import secrets
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar, cast

from django.conf import settings

from larp.base.jobs.folders import SCRATCH_VARIABLE, jobs_folder
from larp.base.processes import Child, ChildLost
from larp.base.refusals import Overloaded

MODULE = "larp.site.cli.job_worker"
MOST_WORKERS = 2
IDLE_SECONDS = 180
PATIENCE_SECONDS = 15 * 60
_LOOK_SECONDS = 0.1

Outcome = TypeVar("Outcome", covariant=True)
Output = Callable[[bytes], object]


class Job(Protocol[Outcome]):
    """Anything that can be pickled. Its outcome may be anything but bytes."""

    def run(self, output: Output) -> Outcome: ...


class QueueFull(Overloaded):
    retry_after = 5

    def __init__(self) -> None:
        super().__init__("The server has as much long work as it can take. Try again in a moment.")


class Worker(Child):
    def __init__(self) -> None:
        self._scratch = jobs_folder() / secrets.token_hex(8)
        variables = {
            SCRATCH_VARIABLE: str(self._scratch),
            # The server works these out as it starts.
            "BONECASTER_HOSTS": " ".join(settings.ALLOWED_HOSTS),
            "BONECASTER_LAN_URL": settings.LAN_URL,
        }
        super().__init__(MODULE, variables)

    def run(
        self,
        job: Job[Outcome],
        output: Output = lambda _: None,
        stopping: threading.Event | None = None,
    ) -> Outcome:
        """Raises `ChildLost` if the process dies, which setting `stopping` brings about."""
        # On a full disk, a job that needs no file can still be done.
        with suppress(OSError):
            self._scratch.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with self.within(PATIENCE_SECONDS, stopping):
                self.send(job)
                while isinstance(message := self.receive(), bytes):
                    output(message)
        except BaseException:
            # Whatever it has still to send would be taken for the next job's.
            self.close()
            raise
        return cast(Outcome, message)

    def close(self) -> None:
        super().close()
        shutil.rmtree(self._scratch, ignore_errors=True)


@dataclass(eq=False)
class _Place:
    is_public: bool
    is_running: bool = False


class Pool:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._queue: list[_Place] = []
        # Each with the timer that ends it.
        self._idle: dict[Worker, threading.Timer] = {}
        self._stopping = threading.Event()

    def run(
        self,
        job: Job[Outcome],
        output: Output,
        *,
        is_public: bool = False,
        while_waiting: Callable[[], Any] = lambda: None,
    ) -> Outcome:
        """Have a worker run the job when its turn comes. Raises `QueueFull` or `ChildLost`.

        Public jobs, which anyone may ask for, get one worker and half of the queue.
        """
        with self._turn(_Place(is_public), while_waiting):
            worker = self._take_idle() or Worker()
            outcome = worker.run(job, output, self._stopping)
            self._rest(worker)
            return outcome

    def prepare(self) -> None:
        """Have a worker ready for a likely job, since one takes a second to start."""
        with self._changed, suppress(OSError):
            if len(self._queue) < MOST_WORKERS:
                self._rest(self._take_idle() or Worker())

    def stop(self) -> None:
        """End every job, and take no more."""
        self._stopping.set()

    @contextmanager
    def _turn(self, place: _Place, while_waiting: Callable[[], Any]) -> Iterator[None]:
        # Each place holds one of the server's threads.
        places = settings.THREADS // 2
        with self._changed:
            public = sum(each.is_public for each in self._queue)
            if len(self._queue) >= places or (place.is_public and public >= places // 2):
                raise QueueFull
            self._queue.append(place)
        try:
            with self._changed:
                while self._next() is not place:
                    while_waiting()
                    self._changed.wait(_LOOK_SECONDS)
                place.is_running = True
            if self._stopping.is_set():
                raise ChildLost("The server is stopping.")
            yield
        finally:
            with self._changed:
                self._queue.remove(place)
                self._changed.notify_all()

    def _next(self) -> _Place | None:
        running = [each for each in self._queue if each.is_running]
        has_public = any(each.is_public for each in running)
        waiting = (x for x in self._queue if not (x.is_running or (x.is_public and has_public)))
        return next(waiting, None) if len(running) < MOST_WORKERS else None

    def _take_idle(self) -> Worker | None:
        with self._changed:
            while self._idle:
                worker, timer = self._idle.popitem()
                timer.cancel()
                if worker.process.poll() is None:
                    return worker
                worker.close()
        return None

    def _rest(self, worker: Worker) -> None:
        timer = threading.Timer(IDLE_SECONDS, self._dismiss, [worker])
        timer.daemon = True
        with self._changed:
            self._idle[worker] = timer
        timer.start()

    def _dismiss(self, worker: Worker) -> None:
        with self._changed:
            is_idle = self._idle.pop(worker, None)
        if is_idle:
            worker.close()


workers = Pool()
