"""Manners for a process that does nothing but think."""

import multiprocessing
import os
import signal
import sys
import threading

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
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
