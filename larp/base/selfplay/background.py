"""Manners for a process that does nothing but think."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker

from larp.base.memory import collect_garbage_seldom

_WINDOWS_BELOW_NORMAL = 0x4000


def work_in_background() -> None:
    """Give way to the site, leave Ctrl-C to the parent, and end when the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        import ctypes  # noqa: PLC0415

        kernel = ctypes.windll.kernel32
        kernel.SetPriorityClass(ctypes.c_void_p(-1), _WINDOWS_BELOW_NORMAL)
    else:
        os.nice(10)
    collect_garbage_seldom()
    threading.Thread(target=_end_with_parent, daemon=True).start()


@contextmanager
def holding_interrupts() -> Iterator[None]:
    """Hold Ctrl-C back until the block ends. Processes started inside never hear it."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    # Starting it lifts the block, so it goes first.
    resource_tracker.ensure_running()
    # Children inherit the mask. The handler is for a signal that another thread takes.
    heard: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, frame: heard.append(number))
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
        signal.signal(signal.SIGINT, handler)
        if heard:
            signal.raise_signal(signal.SIGINT)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
