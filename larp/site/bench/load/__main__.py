"""Stages the site that the environment names: a `Size` comes in, and a `Plan` goes out."""

import os
import pickle
import sys
from importlib import import_module

import django
from django.core.management import call_command
from django.db import connection

from larp.base.memory import collect_garbage_seldom

if __name__ == "__main__":
    size = pickle.load(sys.stdin.buffer)
    collect_garbage_seldom()
    os.environ["DJANGO_SETTINGS_MODULE"] = "larp.site.settings"
    django.setup()
    if connection.introspection.table_names():
        sys.exit("The benchmark fills only a new database.")
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    # It imports models, which Django allows only now.
    plan = import_module("larp.site.bench.load.staging").stage(size)
    if connection.vendor == "postgresql":
        # A database that had grown by use would have had this from autovacuum.
        connection.cursor().execute("VACUUM ANALYZE")
    pickle.dump(plan, sys.stdout.buffer)
