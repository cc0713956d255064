"""Steering SQLite off an index that nearly every row matches.

With no statistics, it takes `campaign_id = 1` or `reverses_id IS NULL` to match a few rows, and
reads them all rather than use the index that finds or orders the ones wanted. `PRAGMA optimize`
does not cure that: its averages hide that most of a unique column is null, and they go stale.
"""

from typing import Any

from django.db.models import BigIntegerField, Field, Func, Lookup
from django.db.models.lookups import Exact, In, IsNull


class _Unindexed(Func):
    template = "%(expressions)s"

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="+%(expressions)s", **context)


def unindexed(foreign_key: str, pk: object) -> Lookup[Any]:
    """A filter that uses no index: the foreign key equals `pk`, or is null for None."""
    column = _Unindexed(foreign_key, output_field=BigIntegerField())
    return IsNull(column, True) if pk is None else Exact(column, pk)


def unindexed_in(field: "Field[Any, Any]", values: object) -> Lookup[Any]:
    """A filter that uses no index: the field is among the values of a subquery."""
    return In(_Unindexed(field.name, output_field=field), values)
