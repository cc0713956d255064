"""Making ready to serve: enough open files, room kept back for a full disk, and static files.

The styles and scripts are collected only when they have changed, so that a start needs no room.
"""

import hashlib
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command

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


def collect_static_files() -> None:
    stamp = settings.DATA_FOLDER / "static-collected"
    with suppress(OSError):
        if stamp.read_bytes() == _fingerprint():
            return
    try:
        call_command("collectstatic", interactive=False, verbosity=0, skip_checks=True)
        with replacing(stamp) as file:
            file.write(_fingerprint())
    except OSError as error:
        raise CommandError(f"Cannot write to {settings.STATIC_ROOT}: {error.strerror}.") from error


def _fingerprint() -> bytes:
    """Of the sources' content, and of the names and sizes of what was made from them."""
    sources = sorted(
        (name, hashlib.sha256(Path(storage.path(name)).read_bytes()).hexdigest())
        for finder in get_finders()
        for name, storage in finder.list(None)
    )
    root = Path(settings.STATIC_ROOT)
    files = (path for path in root.rglob("*") if path.is_file())
    made = sorted((str(path.relative_to(root)), path.stat().st_size) for path in files)
    return hashlib.sha256(ascii((sources, made)).encode()).hexdigest().encode()
