"""Running SQL that recurs on every request."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper


def fetch_all(database: BaseDatabaseWrapper, sql: str, params: Sequence[Any]) -> list[Any]:
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            # Django's cursor writes the parameters into the text, which is then planned afresh.
            backend = import_module("django.db.backends.postgresql.base")
            cursor.cursor = backend.ServerBindingCursor(database.connection)
        cursor.execute(sql, params)
        return list(cursor.fetchall())


def insert(database: BaseDatabaseWrapper, sql: str, params: Sequence[Any]) -> int:
    """Run an INSERT, and return the new row's id."""
    if database.vendor == "postgresql":
        return int(fetch_all(database, f"{sql} RETURNING id", params)[0][0])
    with database.cursor() as cursor:
        cursor.execute(sql, params)
        return int(cursor.lastrowid)
