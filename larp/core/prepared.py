"""Queries that every sheet runs. Building and compiling one costs many times running it."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar, cast
from uuid import UUID

from django.db import connection, connections
from django.db.models import QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")

# It fits any integer column, and is no query's constant.
_FIRST_STAND_IN = 2_047_483_000


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Build the query once, for everyone. Rows are always read afresh.

    Positional arguments are keys (int, str or UUID). `build` is given stand-ins for them, so it may
    only compare columns with them. Keyword arguments shape the query, which is kept for each value.
    It must depend on nothing else, and must not prefetch.
    """

    @lru_cache(maxsize=16)
    def statement(vendor: str, kinds: tuple[type, ...], **shape: Hashable) -> _Statement:
        stand_ins: Any = [_stand_in(kind, place) for place, kind in enumerate(kinds)]
        untyped: Callable[..., Any] = build
        return _Statement(untyped(*stand_ins, **shape), stand_ins)

    @wraps(build)
    def fetch(*keys: P.args, **shape: P.kwargs) -> list[Row]:
        kinds, fixed = tuple(map(type, keys)), cast(dict[str, Hashable], shape)
        return statement(connection.vendor, kinds, **fixed).run(keys)

    return fetch


def _stand_in(kind: type, place: int) -> object:
    number = _FIRST_STAND_IN + place
    if kind not in (int, str, UUID):
        raise TypeError(f"A {kind.__name__} is no key. Pass it by keyword.")
    return UUID(int=number) if kind is UUID else kind(number)


class _Statement:
    """This leans on the ORM's compiler: check it when Django is upgraded."""

    def __init__(self, rows: Any, stand_ins: Sequence[object]) -> None:
        self._rows = rows
        self._compiler = compiler = rows.query.get_compiler(using=rows.db)
        self._sql, self._params = compiler.as_sql()
        if any(str(each) in self._sql for each in stand_ins):
            raise TypeError("A key shapes this query. Pass it by keyword.")
        wanted = [_for_database(each) for each in stand_ins]
        self._blanks = [
            (index, wanted.index(param))
            for index, param in enumerate(self._params)
            if param in wanted
        ]
        columns = [column for column, *_ in compiler.select[: compiler.col_count]]
        converters = compiler.get_converters(columns)
        compiler.get_converters = lambda _: converters

    def run(self, keys: Sequence[object]) -> list[Any]:
        params = list(self._params)
        for index, place in self._blanks:
            params[index] = _for_database(keys[place])
        # Copies, since threads share the statement.
        rows, compiler = _twin(self._rows), _twin(self._compiler)
        rows._query = _twin(rows.query)
        compiler.connection = connections[compiler.using]
        compiler.as_sql = lambda: (self._sql, tuple(params))
        rows.query.get_compiler = lambda using: compiler
        return list(rows._iterable_class(rows))


def _twin(original: Any) -> Any:
    """Shallow, and quicker than `copy`, which would also run a queryset."""
    twin = object.__new__(type(original))
    vars(twin).update(vars(original))
    return twin


def _for_database(key: object) -> object:
    is_text = isinstance(key, UUID) and not connection.features.has_native_uuid_field
    return str(key).replace("-", "") if is_text else key
