"""Queries that every sheet runs. Building and compiling one costs many times running it."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, wraps
from operator import itemgetter
from typing import Any, ParamSpec, TypeVar, cast
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model, QuerySet
from django.db.models.query import (  # type: ignore[attr-defined]  # the stubs lack the last
    FlatValuesListIterable,
    ModelIterable,
    ValuesIterable,
    ValuesListIterable,
    get_related_populators,
)

from larp.core.statements import fetch_all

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
        database = connections[DEFAULT_DB_ALIAS]
        return statement(database.vendor, kinds, **fixed).run(keys, database)

    return fetch


def _stand_in(kind: type, place: int) -> object:
    number = _FIRST_STAND_IN + place
    if kind not in (int, str, UUID):
        raise TypeError(f"A {kind.__name__} is no key. Pass it by keyword.")
    return UUID(int=number) if kind is UUID else kind(number)


class _Statement:
    """This leans on the ORM's compiler: check it when Django is upgraded."""

    def __init__(self, rows: Any, stand_ins: Sequence[object]) -> None:
        self._compiler = compiler = rows.query.get_compiler(using=rows.db)
        self._sql, self._params = compiler.as_sql()
        if any(str(each) in self._sql for each in stand_ins):
            raise TypeError("A key shapes this query. Pass it by keyword.")
        wanted = [_for_database(each, compiler.connection) for each in stand_ins]
        self._blanks = [
            (index, wanted.index(param))
            for index, param in enumerate(self._params)
            if param in wanted
        ]
        columns = [column for column, *_ in compiler.select[: compiler.col_count]]
        self._converters = compiler.get_converters(columns)
        self._make = _maker(rows, compiler)

    def run(self, keys: Sequence[object], database: BaseDatabaseWrapper) -> list[Any]:
        params = list(self._params)
        for index, place in self._blanks:
            params[index] = _for_database(keys[place], database)
        found = fetch_all(database, self._sql, params)
        return list(map(self._make, self._compiler.apply_converters(found, self._converters)))


def _maker(rows: Any, compiler: Any) -> Callable[[list[Any]], Any]:
    """What turns a row of columns into what the queryset would yield."""
    if rows._iterable_class is ModelIterable:
        return _model_maker(compiler)
    if rows._iterable_class is ValuesIterable:
        names = [alias for *_, alias in compiler.select]
        return lambda row: dict(zip(names, row, strict=False))
    if rows._iterable_class is FlatValuesListIterable:
        return itemgetter(0)
    if rows._iterable_class is ValuesListIterable:
        return lambda row: tuple(row[: compiler.col_count])
    raise TypeError("Named rows cannot be prepared.")


def _model_maker(compiler: Any) -> Callable[[list[Any]], Model]:
    model, places = compiler.klass_info["model"], compiler.klass_info["select_fields"]
    own = slice(places[0], places[-1] + 1)
    names = [column.target.attname for column, *_ in compiler.select[own]]
    relations = get_related_populators(compiler.klass_info, compiler.select, compiler.using)

    def make(row: list[Any]) -> Model:
        made: Model = model.from_db(compiler.using, names, row[own])
        for relation in relations:
            relation.populate(row, made)
        for name, place in compiler.annotation_col_map.items():
            setattr(made, name, row[place])
        return made

    return make


def _for_database(key: object, database: BaseDatabaseWrapper) -> object:
    is_text = isinstance(key, UUID) and not database.features.has_native_uuid_field
    return str(key).replace("-", "") if is_text else key
