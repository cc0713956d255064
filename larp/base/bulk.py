"""Doing one thing to many, for all of them or for none.

A service for many takes a mapping of rows, under keys of the caller's choice. It reads once, checks
`by_row` in memory, and writes with `save_all`. Its twin for one calls it under `one_row`.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from itertools import chain, islice
from typing import Any, TypeAlias, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import AutoField, Field, ForeignKey, JSONField, Model

from larp.base.refusals import Conflict, Forbidden, Invalid, Refusal
from larp.base.statements import insert
from larp.base.transactions import writing

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
R = TypeVar("R")
M = TypeVar("M", bound=Model)
_Field: TypeAlias = "Field[Any, Any]"

# Rows in one statement. SQLite takes 32,766 values.
_BATCH = 500


class RowsRefused(Refusal):
    """Some rows of many were refused, so none was saved. `by_key` says why, for each of them."""

    def __init__(self, refusals: Mapping[Any, Refusal]) -> None:
        self.refusals = dict(refusals)
        self.by_key = {key: " ".join(_reasons(each)) for key, each in refusals.items()}
        super().__init__("rows_refused", " ".join(dict.fromkeys(self.by_key.values())))


def by_row(rows: Mapping[K, T], action: Callable[[T], R]) -> dict[K, R]:
    """Apply the action to each row. If it refuses any, raise RowsRefused."""
    results, refusals = {}, {}
    for key, row in rows.items():
        try:
            results[key] = action(row)
        except Refusal as refusal:
            refusals[key] = refusal
    if refusals:
        raise RowsRefused(refusals)
    return results


@contextmanager
def one_row() -> Iterator[None]:
    """Around a call with a single row: raise that row's own refusal. Also a decorator."""
    try:
        yield
    except RowsRefused as refused:
        raise next(iter(refused.refusals.values())) from None


@writing()
def with_every_refusal(rows: Mapping[K, T], service: Callable[[Mapping[K, T]], R]) -> R:
    """For a service that checks in stages: if one refuses some rows, try the rest at the others."""
    try:
        with writing():
            return service(rows)
    except RowsRefused as refused:
        refusals = refused.refusals
    try:
        if rest := {key: row for key, row in rows.items() if key not in refusals}:
            with_every_refusal(rest, service)
    except RowsRefused as refused:
        refusals |= refused.refusals
    raise RowsRefused({key: refusals[key] for key in rows if key in refusals})


def save_all(rows: Iterable[Model], changed: Sequence[str] = ()) -> None:
    """Of these rows of one model, insert the new, and update the `changed` fields of the rest."""
    distinct = {id(row): row for row in rows}.values()
    new, old = ([row for row in distinct if (row.pk is None) == is_new] for is_new in (True, False))
    if len(old) == 1:
        old[0].save(update_fields=changed)
    elif old:
        # An upsert, since bulk_update builds a CASE for every value and is many times slower.
        upsert_all(old, ["id"], changed)
    insert_all(new)


def insert_all(rows: Iterable[M]) -> list[M]:
    """Insert new rows of one model, and give each its pk.

    As `bulk_create`, but quicker, since an import holds up every other write meanwhile.
    Values must be plain, and not expressions.
    """
    rows = list(rows)
    if rows:
        fields = [each for each in rows[0]._meta.concrete_fields if not each.primary_key]
        # They rise in the order of inserting, whatever the order in which they are returned.
        for row, pk in zip(rows, sorted(_insert(rows, fields)), strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, connection.alias
    return rows


def insert_one(row: Model) -> None:
    """Insert a new row, quicker than `save` does. Values must be plain."""
    database = connections[DEFAULT_DB_ALIAS]
    fields, sql = _statement_for_one(type(row))
    values = []
    for field in fields:
        value = field.pre_save(row, True)
        values.append(None if value is None else field.get_db_prep_save(value, database))
    number = insert(database, sql, values)
    row.pk, row._state.adding, row._state.db = row.pk or number, False, database.alias


@cache
def _statement_for_one(model: type[Model]) -> tuple[list[_Field], str]:
    fields = [each for each in model._meta.concrete_fields if not isinstance(each, AutoField)]
    return fields, " ".join(_start_and_places(model, fields))


def upsert_all(rows: Sequence[Model], unique: Sequence[str], changed: Sequence[str]) -> None:
    """Insert the rows, or update the `changed` fields of those whose `unique` fields are taken."""
    if not rows:
        return
    meta = rows[0]._meta
    fields = [each for each in meta.concrete_fields if not each.primary_key or each.name in unique]
    column = {
        name: connection.ops.quote_name(str(each.column))
        for each in fields
        for name in (each.name, each.attname)
    }
    keys = ", ".join(column[name] for name in unique)
    changes = ", ".join(f"{column[name]} = EXCLUDED.{column[name]}" for name in changed)
    _insert(rows, fields, f"ON CONFLICT ({keys}) DO UPDATE SET {changes}")


def _insert(rows: Sequence[Model], fields: Sequence[_Field], on_conflict: str = "") -> list[int]:
    database = connections[DEFAULT_DB_ALIAS]
    start, places = _start_and_places(type(rows[0]), fields)
    pks = []
    values = zip(*(_column(database, each, rows) for each in fields), strict=True)
    with transaction.atomic(savepoint=False), database.cursor() as cursor:
        while batch := list(islice(values, _BATCH)):
            sql = f"{start} {', '.join([places] * len(batch))} {on_conflict} RETURNING id"
            cursor.execute(sql, list(chain.from_iterable(batch)))
            pks += [pk for (pk,) in cursor.fetchall()]
    return pks


def _start_and_places(model: type[Model], fields: Sequence[_Field]) -> tuple[str, str]:
    """An INSERT up to its values, and the placeholders for one row."""
    quoted = connection.ops.quote_name
    columns = ", ".join(quoted(str(each.column)) for each in fields)
    start = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES"
    return start, f"({', '.join(['%s'] * len(fields))})"


def _column(database: BaseDatabaseWrapper, field: _Field, rows: Sequence[Model]) -> list[Any]:
    """The field's values for the database. Most repeat from row to row, and are prepared once."""
    if isinstance(field, ForeignKey):
        values = [_key(field, row) for row in rows]
    elif getattr(field, "auto_now_add", False):
        # They are stored at one moment.
        values = [field.pre_save(rows[0], True)] * len(rows)
        for row in rows:
            setattr(row, field.attname, values[0])
    else:
        values = [field.pre_save(row, True) for row in rows]
    prepare = partial(field.get_db_prep_save, connection=database)
    is_varied = field.unique or isinstance(field, JSONField)
    return list(map(prepare if is_varied else cache(prepare), values))


def _key(field: "ForeignKey[Any, Any]", row: Model) -> object:
    """What the row refers to, which may have been saved only after it was assigned."""
    if (key := getattr(row, field.attname)) is not None or not field.is_cached(row):
        return key
    if related := getattr(row, field.name):
        if related.pk is None:
            raise ValueError(f"{field} refers to a row that is not saved.")
        setattr(row, field.name, related)
    return getattr(row, field.attname)


@writing()
def for_all(items: Iterable[T], action: Callable[[T], R]) -> list[R]:
    """Apply the action to each. If it refuses any, raise one refusal that gives every reason."""
    return check_all(items, writing()(action))


def check_all(items: Iterable[T], action: Callable[[T], R]) -> list[R]:
    """As `for_all`, for an action that writes nothing."""
    results, refusals = [], []
    for item in items:
        try:
            results.append(action(item))
        except (Conflict, Forbidden, Invalid) as refusal:
            refusals.append(refusal)
    if refusals:
        raise _joined(refusals)
    return results


def _joined(refusals: list[Conflict | Forbidden | Invalid]) -> Refusal:
    """One refusal made of several, with the code and the status of the first."""
    first = refusals[0]
    if all(isinstance(each, Invalid) for each in refusals):
        fields: dict[str, dict[str, None]] = {}
        for refusal in refusals:
            for name, reasons in refusal.fields.items():
                fields.setdefault(name, {}).update(dict.fromkeys(reasons))
        return Invalid({name: list(reasons) for name, reasons in fields.items()})
    first.message = " ".join(dict.fromkeys(each for one in refusals for each in _reasons(one)))
    first.args, first.fields = (first.message,), {}
    return first


def _reasons(refusal: Refusal) -> list[str]:
    return [each for reasons in refusal.fields.values() for each in reasons] or [refusal.message]
