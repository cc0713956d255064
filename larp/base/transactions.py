import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import OperationalError, connection, transaction

from larp.base.jobs.long_writes import holding_write_lock, is_worker_writing
from larp.base.models import Site
from larp.base.refusals import ReadOnly
from larp.base.sqlite import checkpoint
from larp.base.statements import fetch_all


class _Queue:
    """A queue of writers, which hands the database on at once where SQLite would poll."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._timeouts = 0

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait for a turn. If one waits in vain for another program, all behind it give up.

        Otherwise each would wait as long again, and they would take up every thread.
        """
        timeouts_before = self._timeouts
        with self._lock:
            if self._timeouts != timeouts_before:
                raise OperationalError("database is locked")
            try:
                yield
            except OperationalError as error:
                self._timeouts += _is_timeout(error)
                raise


_queue = _Queue()
_is_writing = ContextVar("is_writing", default=False)
_POSTGRES_WRITE_LOCK = int.from_bytes(b"bone")


@contextmanager
def writing(*, even_if_read_only: bool = False) -> Iterator[None]:
    """A transaction that no other write overlaps, in any process. Also a decorator: `@writing()`.

    Rows fetched before it began may be stale, so read again whatever a rule depends on.
    The outermost one raises ReadOnly while the game is on another computer.
    """
    if _is_writing.get():
        with transaction.atomic():
            yield
        return
    if not connection.in_atomic_block:
        # Savepoints then take the same names each time, which SQLite need not compile again.
        transaction.clean_savepoints()
    with _queue.turn():
        with _locked(), holding_write_lock():
            if not even_if_read_only and (reason := Site.why_read_only()):
                raise ReadOnly(reason)
            outside = _is_writing.set(True)
            try:
                yield
            finally:
                _is_writing.reset(outside)
        checkpoint(connection)


@contextmanager
def _locked() -> Iterator[None]:
    """A transaction with the write lock. Unlike another program, a worker is waited for in full."""
    has_lock = False
    while not has_lock:
        try:
            with transaction.atomic():
                _wait_for_other_processes()
                has_lock = True
                yield
        except OperationalError as error:
            if has_lock or not (_is_timeout(error) and is_worker_writing()):
                raise
            # Free the failed cursor now. Whichever thread collected it later, a reader's perhaps,
            # would have to wait for this connection, and so for the lock.
            traceback.clear_frames(error.__traceback__)


def _is_timeout(error: OperationalError) -> bool:
    return "locked" in str(error) or "lock timeout" in str(error)


def _wait_for_other_processes() -> None:
    # SQLite's BEGIN IMMEDIATE has already done so.
    if connection.vendor == "postgresql":
        fetch_all(connection, "SELECT pg_advisory_xact_lock(%s)", [_POSTGRES_WRITE_LOCK])
