"""Queries that every sheet runs. Building and compiling one costs many times running it."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar, cast
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import QuerySet

from larp.base.rows import row_maker
from larp.base.statements import fetch_all

P = ParamSpec("P")
Row = TypeVar("Row")

# It fits any integer column, and is no query's constant.
_FIRST_STAND_IN = 2_047_483_000
# Far enough apart that no sum turns one into the next.
_STAND_IN_GAP = 1_000_003


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Build the query once, for everyone. Rows are always read afresh.

    Positional arguments are keys (int, str or UUID). `build` is given stand-ins for them, so it may
    only compare columns with them: a key that it changes or leaves out raises TypeError. Keyword
    arguments shape the query, which is kept for each value. It must depend on nothing else, and
    must not prefetch.
    """

    @lru_cache(maxsize=16)
    def statement(vendor: str, kinds: tuple[type, ...], **shape: Hashable) -> _Statement:
        stand_ins: Any = [_stand_in(kind, place) for place, kind in enumerate(kinds)]
        untyped: Callable[..., Any] = build
        return _Statement(untyped(*stand_ins, **shape), stand_ins)

    @wraps(build)
    def fetch(*keys: P.args, **shape: P.kwargs) -> list[Row]:
        kinds, fixed = tuple(map(type, keys)), cast(dict[str, Hashable], shape)
        database = connections[DEFAULT_DB_ALIAS]
        return statement(database.vendor, kinds, **fixed).run(keys, database)

    return fetch


def _stand_in(kind: type, place: int) -> object:
    number = _FIRST_STAND_IN + place * _STAND_IN_GAP
    if kind not in (int, str, UUID):
        raise TypeError(f"A {kind.__name__} is no key. Pass it by keyword.")
    # Text that trimming or a change of case would alter.
    return {int: number, str: f" Key {number} ", UUID: UUID(int=number)}[kind]


def _comes_from(param: object, stand_in: object) -> bool:
    if isinstance(stand_in, int) and isinstance(param, int):
        return abs(param - stand_in) < _STAND_IN_GAP // 2
    telltale = stand_in.hex[-8:] if isinstance(stand_in, UUID) else str(stand_in).split()[-1]
    return telltale in str(param)


class _Statement:
    """A compiled query. It leans on the ORM's compiler: check it when Django is upgraded."""

    def __init__(self, rows: Any, stand_ins: Sequence[object]) -> None:
        self._compiler = compiler = rows.query.get_compiler(using=rows.db)
        self._sql, self._params = compiler.as_sql()
        if any(_comes_from(self._sql, each) for each in stand_ins):
            raise TypeError("A key shapes this query. Pass it by keyword.")
        wanted = [_for_database(each, compiler.connection) for each in stand_ins]
        self._blanks = [
            (index, wanted.index(param))
            for index, param in enumerate(self._params)
            if param in wanted
        ]
        constants = [param for param in self._params if param not in wanted]
        if len({place for _, place in self._blanks}) < len(stand_ins) or any(
            _comes_from(constant, each) for constant in constants for each in stand_ins
        ):
            raise TypeError("Every key must be used, and may only be compared as it is.")
        columns = [column for column, *_ in compiler.select[: compiler.col_count]]
        self._converters = compiler.get_converters(columns)
        self._make = row_maker(rows, compiler)

    def run(self, keys: Sequence[object], database: BaseDatabaseWrapper) -> list[Any]:
        params = list(self._params)
        for index, place in self._blanks:
            params[index] = _for_database(keys[place], database)
        found = fetch_all(database, self._sql, params)
        return list(map(self._make, self._compiler.apply_converters(found, self._converters)))


def _for_database(key: object, database: BaseDatabaseWrapper) -> object:
    is_text = isinstance(key, UUID) and not database.features.has_native_uuid_field
    return str(key).replace("-", "") if is_text else key
