"""A new database is made from the models, and must equal one that ran every migration."""

from contextlib import contextmanager

import pytest
from django.apps import apps
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from larp.campaign.backups import databases
from larp.campaign.backups.rows import site_models


@contextmanager
def empty_database(file):
    if connection.vendor == "sqlite":
        with databases.opened(file):
            yield
    else:
        # The test's transaction undoes it.
        with connection.cursor() as cursor:
            cursor.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        yield


def schema():
    look, parts = connection.introspection, set()
    with connection.cursor() as cursor:
        # We use no groups, and Django's migration gives that table a wider id than its model.
        for table in set(look.table_names()) - {"auth_group_permissions"}:
            parts.update((table, each) for each in look.get_table_description(cursor, table))
            # SQLite's unnamed constraints are numbered in the order of their columns.
            parts.update(
                (table, name.rstrip("0123456789_"), str(details))
                for name, details in look.get_constraints(cursor, table).items()
            )
        # Only these give an index's condition.
        cursor.execute(
            "SELECT sql FROM sqlite_master WHERE type = 'index'"
            if connection.vendor == "sqlite"
            else "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'"
        )
        return parts | set(cursor.fetchall()) | databases.applied_migrations()


def test_it_equals_a_migrated_one(db, tmp_path):
    with empty_database(tmp_path / "migrated.sqlite3"):
        executor = MigrationExecutor(databases.current())
        executor.migrate(executor.loader.graph.leaf_nodes())
        migrated = schema()
        # A migration that added rows would be passed over.
        assert [model for model in site_models(apps) if model._base_manager.exists()] == []
    with empty_database(tmp_path / "new.sqlite3"):
        databases.create_if_empty()
        assert schema() == migrated


@pytest.mark.any_database
def test_a_failure_at_the_end_leaves_it_empty(db, tmp_path):
    def fail_at_the_indexes(execute, sql, *others):
        if sql.startswith("CREATE INDEX"):
            raise DatabaseError("The disk is full")
        return execute(sql, *others)

    with (
        databases.opened(tmp_path / "new.sqlite3") as database,
        database.execute_wrapper(fail_at_the_indexes),
        pytest.raises(DatabaseError),
    ):
        databases.create_if_empty()
    with databases.opened(tmp_path / "new.sqlite3") as database:
        assert database.introspection.table_names() == []
