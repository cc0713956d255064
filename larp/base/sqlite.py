"""How SQLite is set up: a write-ahead log, so that a commit is one flush and holds up no read.

Before 3.51.3, SQLite can lose commits if one connection starts the log afresh at the instant that
another begins a checkpoint. Only a writer starts it afresh. So automatic checkpoints are off, and
ours run while the write lock is held.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.db import DatabaseError
from django.db.backends.base.base import BaseDatabaseWrapper

# How long to wait for another program. A phone waits 8 s, and must hear why it has waited.
BUSY_SECONDS = 6
# About a hundred commits. The file is cut back to this size whenever the log starts afresh.
LOG_BYTES = 4_000_000

PRAGMAS = "; ".join(
    f"PRAGMA {setting}"
    for setting in (
        "wal_autocheckpoint=0",
        "journal_mode=WAL",
        f"journal_size_limit={LOG_BYTES}",
        "synchronous=FULL",
        # On macOS, a plain `fsync` leaves a commit in the drive's cache.
        "fullfsync=ON",
    )
)


def checkpoint(database: BaseDatabaseWrapper) -> None:
    """Copy the log into the database's own file, if it has grown long.

    It never fails, since the commits are safe in the log, and a later call tries again.
    """
    if database.vendor != "sqlite" or database.in_atomic_block:
        return
    name = database.settings_dict["NAME"]
    with suppress(OSError, sqlite3.Error, DatabaseError):
        if Path(f"{name}-wal").stat().st_size > LOG_BYTES:
            with closing(sqlite3.connect(name, timeout=0)) as lock, database.cursor() as cursor:
                lock.execute("BEGIN IMMEDIATE")
                cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
