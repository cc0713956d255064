"""Whose turn it is to play games: one process for the whole site. The lock dies with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.db import connection

_POSTGRES_LOCK = int.from_bytes(b"lab")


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
