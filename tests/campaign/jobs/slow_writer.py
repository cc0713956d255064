"""Holds the write lock as a worker does, for longer than another program may."""

import os
import time
from importlib import import_module

import django

from larp.base.jobs.folders import jobs_folder
from larp.base.jobs.long_writes import announce_long_writes
from larp.base.processes import Parent
from larp.base.sqlite import BUSY_SECONDS

if __name__ == "__main__":
    test = Parent()
    os.environ["DJANGO_SETTINGS_MODULE"] = "larp.site.settings"
    django.setup()
    jobs_folder().mkdir(exist_ok=True)
    announce_long_writes()
    with import_module("larp.base.transactions").writing():
        test.send("holding")
        time.sleep(BUSY_SECONDS + 1)
