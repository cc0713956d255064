"""Servers share the site; a restore needs it alone. The locks die with their process."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from django.conf import settings

from larp.backups.databases import current
from larp.backups.errors import BackupError

_POSTGRES_LOCK = int.from_bytes(b"serve")


@contextmanager
def occupying(*, alone: bool) -> Iterator[None]:
    with ExitStack() as held:
        # PostgreSQL's lock reaches other machines, but is lost if PostgreSQL restarts.
        locks = [_lock_folder] if current().vendor == "sqlite" else [_lock_folder, _lock_postgres]
        if not all(lock(held, alone) for lock in locks):
            raise BackupError(
                "The site is running. Stop it with Ctrl-C in its terminal, then restore."
                if alone
                else "A restore is under way. Start the site when it has finished."
            )
        yield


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


def _lock_postgres(held: ExitStack, alone: bool) -> bool:
    function = "pg_try_advisory_lock" if alone else "pg_try_advisory_lock_shared"
    with held.enter_context(closing(current().copy())).cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [_POSTGRES_LOCK])
        return bool(cursor.fetchone()[0])
