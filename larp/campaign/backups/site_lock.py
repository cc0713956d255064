"""Servers share the site; a restore needs it alone. The locks die with their process."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from django.conf import settings
from django.db import Error

from larp.base.threads import in_background
from larp.campaign.backups.databases import current
from larp.campaign.backups.errors import BackupError

_POSTGRES_LOCK = int.from_bytes(b"serve")
# A server takes a lost lock again at its next look, and a restore leaves it time for several.
_LOOK_SECONDS, _GRACE_SECONDS = 0.5, 2


@contextmanager
def occupying(*, alone: bool) -> Iterator[Callable[[], None]]:
    """Hold the site, or raise BackupError. A restore calls what it yields before it writes."""
    with ExitStack() as held:
        _require(_lock_folder(held, alone), alone)
        if current().vendor == "sqlite":
            yield lambda: None
            return
        lock = held.enter_context(closing(_PostgresLock(alone)))
        _require(lock.hold(), alone)
        if not alone:
            held.enter_context(_renewing(lock))
        yield lambda: _require(lock.hold(), alone)


def _require(is_held: bool, alone: bool) -> None:
    if not is_held:
        raise BackupError(
            "The site is running. Stop it with Ctrl-C in its terminal, then restore."
            if alone
            else "A restore is under way. Try again when it has finished."
        )


def _lock_folder(held: ExitStack, alone: bool) -> bool:
    # An empty SQLite file is a shared or exclusive lock that works alike on every system.
    path = settings.DATA_FOLDER / "in-use.lock"
    lock = held.enter_context(closing(sqlite3.connect(path, timeout=0, isolation_level=None)))
    try:
        lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
        lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.OperationalError:
        return False
    return True


class _PostgresLock:
    """An advisory lock, which reaches other computers but ends with its connection."""

    def __init__(self, alone: bool) -> None:
        self._alone, self._is_held = alone, False
        self._database = current().copy()
        self._database.inc_thread_sharing()

    def hold(self) -> bool:
        """Take the lock, unless this connection still has it."""
        if self._is_held:
            try:
                return self._ask("SELECT true")
            except Error:
                self.close()
        if self._alone:
            # PostgreSQL may have just restarted, under a server that is about to take it again.
            self._database.ensure_connection()
            time.sleep(_GRACE_SECONDS)
        function = "pg_try_advisory_lock" if self._alone else "pg_try_advisory_lock_shared"
        try:
            self._is_held = self._ask(f"SELECT {function}({_POSTGRES_LOCK})")
        except Error:
            self.close()
            raise
        return self._is_held

    def close(self) -> None:
        self._is_held = False
        self._database.close()

    def _ask(self, query: str) -> bool:
        with self._database.cursor() as cursor:
            cursor.execute(query)
            return bool(cursor.fetchone()[0])


@contextmanager
def _renewing(lock: _PostgresLock) -> Iterator[None]:

    def work(stopping: threading.Event) -> None:
        while not stopping.wait(_LOOK_SECONDS):
            with suppress(Error):
                lock.hold()

    with in_background("site lock", work):
        yield
