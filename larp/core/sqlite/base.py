"""Django's SQLite backend, remembering how it has rewritten each query's placeholders."""

from functools import lru_cache
from typing import Any

from django.db.backends.sqlite3 import base

# Longer ones list ids, and seldom recur.
_LONGEST_KEPT = 8000
_convert = base.SQLiteCursorWrapper.convert_query  # type: ignore[attr-defined]  # the stubs lack it


class DatabaseWrapper(base.DatabaseWrapper):
    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=_Cursor)


class _Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        if param_names is None and len(query) <= _LONGEST_KEPT:
            return _with_question_marks(query)
        return str(_convert(self, query, param_names=param_names))


@lru_cache(maxsize=256)
def _with_question_marks(query: str) -> str:
    return str(_convert(None, query))
