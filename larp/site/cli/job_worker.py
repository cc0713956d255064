"""A process that a server starts for long work. It lives no longer than the server."""

import gc
import os
import shutil
import tempfile
from importlib import import_module

import django
from django.db import connections
from django.urls import get_resolver

from larp.base.jobs.folders import SCRATCH_VARIABLE
from larp.base.memory import collect_garbage_seldom
from larp.base.processes import Parent


def main() -> None:
    scratch = tempfile.tempdir = os.environ[SCRATCH_VARIABLE]
    server = Parent(on_loss=lambda: shutil.rmtree(scratch, ignore_errors=True))
    collect_garbage_seldom()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "larp.site.settings")
    django.setup()
    get_resolver().url_patterns  # noqa: B018  # loads every view
    gc.freeze()
    import_module("larp.base.jobs.long_writes").announce_long_writes()
    # A restore must wait until we are gone.
    with import_module("larp.campaign.backups.site_lock").occupying(alone=False):
        while True:
            outcome = server.receive().run(server.send)
            connections.close_all()
            server.send(outcome)


if __name__ == "__main__":
    main()
