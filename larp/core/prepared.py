"""Queries that every sheet runs. Building and compiling one costs many times running it."""

from collections.abc import Callable
from copy import copy
from functools import lru_cache, wraps
from typing import Any, TypeVar, TypeVarTuple

from django.db import connection, connections
from django.db.models import QuerySet

Keys = TypeVarTuple("Keys")
Row = TypeVar("Row")


def prepared(build: Callable[[*Keys], QuerySet[Any, Row]]) -> Callable[[*Keys], list[Row]]:
    """Keep the SQL that `build` gives for each set of arguments. Rows are always read afresh.

    The query must depend on nothing but its arguments, which must be plain values such as pks.
    It must not prefetch. This leans on the ORM's compiler: check it when Django is upgraded.
    """

    @lru_cache(maxsize=512)
    def compile_for(vendor: str, keys: Any) -> Any:
        rows: Any = build(*keys)
        compiler = rows.query.get_compiler(using=rows.db)
        sql = compiler.as_sql()
        compiler.as_sql = lambda: sql

        def for_this_thread(using: str) -> Any:
            borrowed = copy(compiler)
            borrowed.connection = connections[using]
            return borrowed

        rows.query.get_compiler = for_this_thread
        return rows

    @wraps(build)
    def fetch(*keys: *Keys) -> list[Row]:
        rows = compile_for(connection.vendor, keys)
        return list(rows._iterable_class(rows))

    return fetch
