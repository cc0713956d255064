"""The process that a server starts to play the lab's runs. It lives no longer than the server."""

import os
import signal
import sys
import threading
import time
from importlib import import_module

import django

from larp.base.processes import Parent

# How long it may take to stop in good order.
_GRACE_SECONDS = 15


def main() -> None:
    stopping = threading.Event()

    def stop() -> None:
        stopping.set()
        time.sleep(_GRACE_SECONDS)

    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    Parent(on_loss=stop)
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


if __name__ == "__main__":
    main()
