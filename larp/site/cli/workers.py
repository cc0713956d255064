"""Serving processes. Workers stop as soon as their parent is told to, or dies."""

import multiprocessing
import signal
import socket
import threading
from importlib import import_module

import uvicorn
from servestatic import ServeStaticASGI
from uvicorn.supervisors import Multiprocess

FACTORY = f"{__name__}:create_worker"


def load_application() -> ServeStaticASGI:
    """Import the site's pages only now, since a supervisor of workers can do without them."""
    application: ServeStaticASGI = import_module("larp.site.asgi").create_application()
    return application


def supervise(config: uvicorn.Config, listener: socket.socket) -> None:
    supervisor = Multiprocess(config, sockets=[listener])

    # Its own handlers leave a note that it reads only twice a second.
    def stop(*_: object) -> None:
        # From another thread, since the one that was interrupted may hold the event's lock.
        threading.Thread(target=supervisor.should_exit.set).start()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    supervisor.run()


def create_worker() -> ServeStaticASGI:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    return load_application()


def _stop_with_parent() -> None:
    """Stop when the parent ends. An orphan would hold the port, with no backups or clocks."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
