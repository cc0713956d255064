"""Copying every table between databases of any kind, value for value."""

from collections.abc import Sequence
from typing import Any

from django.apps.registry import Apps
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from larp.backups.databases import as_default, current

# Sessions and failed sign-ins stay on their machine. Django fills the other two by itself.
_LOCAL_APPS = ("sessions", "axes", "auth", "contenttypes")
_PLAIN = (models.IntegerField, models.CharField, models.TextField, models.BooleanField)


def site_models(registry: Apps) -> list[type[models.Model]]:
    return [
        model
        for model in registry.get_models(include_auto_created=True)
        if model._meta.app_label not in _LOCAL_APPS and not model._meta.proxy
    ]


def replace_rows(registry: Apps, source: Database) -> None:
    """Make the current database hold what `source` does. Call it inside a transaction.

    It writes plain SQL, table by table, since `save` would stamp new times, refuse to touch
    history, and write a parent's row again for its child.
    """
    target, tables = current(), site_models(registry)
    quote = target.ops.quote_name
    with target.cursor() as cursor:
        for model in reversed(tables):
            cursor.execute(f"DELETE FROM {quote(model._meta.db_table)}")
        for model in tables:
            fields = [field for field in model._meta.concrete_fields if field.model is model]
            with as_default(source):
                rows = list(model._base_manager.order_by().values_list(*(f.name for f in fields)))
            columns = ", ".join(quote(str(field.column)) for field in fields)
            slots = ", ".join(["%s"] * len(fields))
            cursor.executemany(
                f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})",
                _prepared(fields, rows, target),
            )
    if target.vendor == "postgresql":
        _advance_sequences(tables)


def _prepared(
    fields: Sequence[models.Field[Any, Any]], rows: Sequence[Sequence[object]], target: Database
) -> list[list[Any]]:
    prepared = [list(row) for row in rows]
    for place, field in enumerate(fields):
        stored_as = field.target_field if isinstance(field, models.ForeignKey) else field
        # Most columns need no work, and Ctrl-C waits for the last backup.
        if not isinstance(stored_as, _PLAIN):
            for row in prepared:
                # In a column that cannot be NULL, None was JSON's null.
                is_json_null = row[place] is None and not field.null
                prepare = field.get_db_prep_value if is_json_null else field.get_db_prep_save
                row[place] = prepare(row[place], target)
    return prepared


def _advance_sequences(tables: Sequence[type[models.Model]]) -> None:
    # Never backwards, because a rollback would not undo it.
    quote = current().ops.quote_name
    with current().cursor() as cursor:
        for model in tables:
            if key := model._meta.auto_field:
                table = quote(model._meta.db_table)
                cursor.execute(
                    "SELECT setval(counter, GREATEST(nextval(counter), "
                    f"(SELECT max({quote(str(key.column))}) FROM {table}))) "
                    "FROM pg_get_serial_sequence(%s, %s) AS counter",
                    [table, key.column],
                )
