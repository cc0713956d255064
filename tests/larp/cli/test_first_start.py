"""The short cuts that make a start quick."""

import os
import subprocess
import sys

import pytest
from django.apps import apps
from django.db import connection, migrations
from django.db.migrations.loader import MigrationLoader

from larp.backups import databases

HEAVY = {"icepool", "networkx", "openpyxl", "openskill", "charset_normalizer", "rich"}
UNUSED = {"requests", "pygments", "django.contrib.postgres"}
START = """
import sys, django
django.setup()
import larp.cli.serve
print(*sys.modules)
larp.cli.serve.load_application()
print(*sys.modules)
import requests  # What was hidden can be had again.
"""


def schema(database):
    """Without the names of constraints and the order of columns, which history decides."""
    found, look = {}, database.introspection
    with database.cursor() as cursor:
        for table in look.table_names():
            columns = look.get_table_description(cursor, table)
            rules = look.get_constraints(cursor, table).values()
            found[table] = sorted(map(str, columns)), sorted(map(str, rules))
    return found


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It compares two SQLite files.")
def test_tables_made_at_once_are_those_that_migrating_makes(db, tmp_path):
    migrated, applied = schema(databases.current()), databases.applied_migrations()
    with databases.opened(tmp_path / "new.sqlite3") as database:
        assert databases.is_blank()
        databases.create_tables()
        assert not databases.is_blank()
        assert databases.applied_migrations() == applied
        assert schema(database) == migrated


def test_no_migration_has_a_step_that_a_blank_database_would_miss():
    ours = {app.label for app in apps.get_app_configs() if app.name.startswith(("larp", "dueling"))}
    steps = [
        (key, step)
        for key, migration in MigrationLoader(None).disk_migrations.items()
        if key[0] in ours
        for step in migration.operations
    ]
    by_hand = (migrations.RunPython, migrations.RunSQL, migrations.SeparateDatabaseAndState)
    missed = [key for key, step in steps if isinstance(step, by_hand) and not step.elidable]
    assert steps
    assert not missed, "A new site skips these. Mark a step that only converts rows `elidable`."


def test_the_site_starts_without_the_libraries_that_few_pages_need():
    variables = os.environ | {"DJANGO_SETTINGS_MODULE": "larp.settings"}
    loaded = subprocess.check_output([sys.executable, "-c", START], env=variables, text=True)
    supervisor, server = (set(line.split()) for line in loaded.splitlines())
    assert "larp.web.sheet" in server
    assert server.isdisjoint(HEAVY | UNUSED)
    assert not [name for name in supervisor if name.startswith(("larp.web", "larp.api"))]
