"""The process that a server starts to play the lab's runs. It lives no longer than the server."""

import os
import signal
import sys
import threading
from importlib import import_module

import django

# How long it may take to stop in good order.
_GRACE_SECONDS = 15


def main() -> None:
    stopping = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    threading.Thread(target=_await_end, args=(_take_input(), stopping), daemon=True).start()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "larp.site.settings")
    django.setup()
    # These import models, which Django allows only now. A restore must wait until we are gone.
    occupancy, worker = (
        import_module("larp.campaign.backups.site_lock"),
        import_module("dueling.lab.worker"),
    )
    try:
        with occupancy.occupying(alone=False):
            worker.work(stopping)
    except worker.OUTAGES:
        sys.exit(worker.NO_DATABASE)


def _take_input() -> int:
    """Move standard input aside: on Windows, a child that inherits a pipe being read hangs."""
    pipe, nothing = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return pipe


def _await_end(pipe: int, stopping: threading.Event) -> None:
    os.read(pipe, 1)
    stopping.set()
    threading.Event().wait(_GRACE_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    main()
