"""Tells every process that a worker holds the write lock, so that its writes wait for it.

The worker touches a file for as long as it does. Nothing is left to undo if it is killed.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from larp.base.jobs.folders import jobs_folder

_BEAT_SECONDS, _FRESH_SECONDS = 0.5, 4

_is_holding = False


@contextmanager
def holding_write_lock() -> Iterator[None]:
    global _is_holding
    _is_holding = True
    try:
        yield
    finally:
        _is_holding = False


def announce_long_writes() -> None:
    def beat() -> None:
        while True:
            time.sleep(_BEAT_SECONDS)
            if _is_holding:
                with suppress(OSError):
                    _file().touch()

    threading.Thread(target=beat, name="long writes", daemon=True).start()


def is_worker_writing() -> bool:
    try:
        return abs(time.time() - _file().stat().st_mtime) < _FRESH_SECONDS
    except OSError:
        return False


def _file() -> Path:
    return jobs_folder() / "writing"
