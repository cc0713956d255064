"""Copying every table between databases of any kind, value for value."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

from django.apps.registry import Apps
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from larp.campaign.backups.databases import as_default, current

# Sessions, failed sign-ins and trips stay on their machine. Django fills the other two by itself.
_LOCAL_APPS = ("sessions", "axes", "camp", "auth", "contenttypes")
_PLAIN = (models.IntegerField, models.CharField, models.TextField, models.BooleanField)
# In one statement, on the oldest SQLite that Django runs on.
_MOST_VALUES = 999
_TO_SQLITE = ("postgresql", "sqlite")
# PostgreSQL's SQL for what Django stores in SQLite. Python takes ten times as long over it.
_IN_SQLITES_FORM: dict[type, str] = {
    models.UUIDField: "replace(%(expressions)s::text, '-', '')",
    models.DateTimeField: (
        "replace(to_char(%(expressions)s AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS.US'), "
        "'.000000', '')"
    ),
}

Field = models.Field[Any, Any]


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
    with _roomy(target), target.cursor() as cursor:
        for model in reversed(tables):
            cursor.execute(f"DELETE FROM {quote(model._meta.db_table)}")
        for model in tables:
            fields = [field for field in model._meta.concrete_fields if field.model is model]
            columns = ", ".join(quote(str(field.column)) for field in fields)
            insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES "
            slots = f"({', '.join(['%s'] * len(fields))})"
            for rows in _batches(model, fields, source, target):
                values = list(chain.from_iterable(rows))
                cursor.execute(insert + ", ".join([slots] * len(rows)), values)
    if target.vendor == "postgresql":
        _advance_sequences(tables)


@contextmanager
def _roomy(database: Database) -> Iterator[None]:
    """Give SQLite 64 MB of cache, or it would write the same pages of an index over and over."""
    if database.vendor != "sqlite":
        yield
        return
    with database.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA cache_size").fetchone()
        cursor.execute("PRAGMA cache_size=-64000")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA cache_size={usual}")


def _batches(
    model: type[models.Model], fields: Sequence[Field], source: Database, target: Database
) -> Iterator[Sequence[Sequence[Any]]]:
    """A table's rows as the target stores them, as many at a time as one INSERT can take."""
    if source.vendor == target.vendor == "sqlite":
        yield from _as_stored(model, fields, source)
        return
    spellings = _IN_SQLITES_FORM if (source.vendor, target.vendor) == _TO_SQLITE else {}
    columns: list[str | models.Func] = []
    unready: dict[int, Field] = {}
    for place, field in enumerate(fields):
        stored_as = field.target_field if isinstance(field, models.ForeignKey) else field
        if sql := spellings.get(type(stored_as)):
            columns.append(models.Func(field.name, template=sql, output_field=models.TextField()))
        else:
            columns.append(field.name)
            if not isinstance(stored_as, _PLAIN):
                unready[place] = field
    rows = model._base_manager.order_by().values_list(*columns).iterator()
    while True:
        with as_default(source):
            batch = list(islice(rows, _MOST_VALUES // len(fields)))
        if not batch:
            return
        yield [_prepared(row, unready, target) for row in batch] if unready else batch


def _as_stored(
    model: type[models.Model], fields: Sequence[Field], source: Database
) -> Iterator[Sequence[Sequence[Any]]]:
    """A SQLite table's rows, unconverted. A plus sign hides a column's type from the driver."""
    quote = source.ops.quote_name
    columns = ", ".join(f"+{quote(str(field.column))}" for field in fields)
    with source.cursor() as cursor:
        cursor.execute(f"SELECT {columns} FROM {quote(model._meta.db_table)}")
        while batch := cursor.fetchmany(_MOST_VALUES // len(fields)):
            yield batch


def _prepared(row: Sequence[Any], unready: Mapping[int, Field], target: Database) -> list[Any]:
    values = list(row)
    for place, field in unready.items():
        # In a column that cannot be NULL, None was JSON's null.
        is_json_null = values[place] is None and not field.null
        prepare = field.get_db_prep_value if is_json_null else field.get_db_prep_save
        values[place] = prepare(values[place], target)
    return values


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
