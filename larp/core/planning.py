"""Steering SQLite off an index that nearly every row matches.

It keeps no statistics, so it takes `campaign_id = 1` or `reverses_id IS NULL` to match a few rows,
and would read them all rather than use the index that finds or orders the ones wanted.
"""

from typing import Any

from django.db.models import BigIntegerField, Func, Lookup
from django.db.models.lookups import Exact, IsNull


class _Unindexed(Func):
    template = "%(expressions)s"

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="+%(expressions)s", **context)


def sifted(foreign_key: str, pk: object) -> Lookup[Any]:
    """For `filter`: that it equals `pk`, or is null for None, checked on rows found another way."""
    column = _Unindexed(foreign_key, output_field=BigIntegerField())
    return IsNull(column, True) if pk is None else Exact(column, pk)
