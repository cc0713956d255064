"""Making room for a server: enough open files, and disk space kept back for a full disk."""

import os
import shutil
import sys
from contextlib import suppress

from django.conf import settings

from larp.base.data_folder import replacing

if sys.platform != "win32":
    import resource

# macOS starts at 256 and refuses more than this. Every open page holds a socket.
OPEN_FILES = 10_240
# On a full disk, SQLite may be unable even to read.
RESERVE_BYTES = 2_000_000


def raise_open_file_limit() -> None:
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def keep_or_spend_reserve() -> bool:
    """Set room aside while there is plenty, and give it up when there is none. True if full."""
    reserve, free = settings.DATA_FOLDER / "reserve", shutil.disk_usage(settings.DATA_FOLDER).free
    is_full = free < RESERVE_BYTES
    with suppress(OSError):
        if is_full:
            reserve.unlink()
        elif free > 4 * RESERVE_BYTES and not reserve.exists():
            with replacing(reserve) as file:
                # A disk that compresses would store zeros in no room.
                file.write(os.urandom(RESERVE_BYTES))
    return is_full
