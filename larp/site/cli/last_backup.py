"""The backup that a server takes as it stops, and what the terminal says of it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.db import connection

from larp.campaign.backups.automatic import back_up_last
from larp.campaign.backups.folders import chosen_folder

_NOT_BACKED_UP = "The latest changes are safe in the database, but may be in no backup."


@dataclass
class LastBackup:
    has_failed: bool = False


@contextmanager
def ending_with_backup() -> Iterator[LastBackup]:
    """Back up however the block ends. What it yields then says how that went."""
    last = LastBackup()
    try:
        yield last
    finally:
        last.has_failed = not _back_up()


def _back_up() -> bool:
    """Take the last backup. False if one was needed, and was not made whole."""
    # This thread's connection may have lain idle for weeks.
    connection.close()
    try:
        status = back_up_last(on_start=_ask_for_patience)
    except KeyboardInterrupt:
        _say(f"The last backup was interrupted. {_NOT_BACKED_UP}")
        return False
    if status:
        _say(f"The last backup failed. {status.problem}" if status.problem else "Backed up.")
    return not (status and status.problem)


def _ask_for_patience() -> None:
    folder = chosen_folder()
    where = f" Keep {folder} plugged in." if folder else ""
    _say(f"\nThe site has stopped. Taking a last backup.{where}")


def _say(text: str) -> None:
    # Ctrl-C also ends whatever was reading our output, and that must not cost the backup.
    with suppress(OSError):
        print(text, file=sys.stderr)
