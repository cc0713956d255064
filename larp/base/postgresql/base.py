from typing import Any

from django.db.backends.postgresql import base, operations
from psycopg import Error

from larp.base.sqlite import BUSY_SECONDS


class _Operations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: str, params: Any) -> str:
        """The query's text for Django's log. psycopg keeps none of one that it ran prepared."""
        return super().last_executed_query(cursor, sql, params) or sql


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = _Operations

    def init_connection_state(self) -> None:
        super().init_connection_state()
        # Or a locked table would hang every page. Poolers refuse it as a start-up option.
        with self.cursor() as cursor:
            cursor.execute("SELECT set_config('lock_timeout', %s, false)", [f"{BUSY_SECONDS}s"])

    def is_usable(self) -> bool:
        """Whether the connection works and takes writes. A read-only one may stay so for good."""
        if self.connection is None:
            return False
        try:
            row = self.connection.execute("SHOW transaction_read_only").fetchone()
        except Error:
            return False
        return bool(row[0] == "off")
