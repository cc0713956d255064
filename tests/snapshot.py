"""Data that is slow to make through the services, made once and put back for each test."""

from copy import deepcopy

from django.apps import apps
from django.db import connection, transaction


class Snapshot:
    """The rows that `build()` adds, and what it returns. The database is left as it was."""

    def __init__(self, build):
        with transaction.atomic():
            before = _rows()
            self._result = build()
            after = _rows()
            transaction.set_rollback(True)
        assert all(row in after[insert] for insert in before for row in before[insert])
        self._added = {
            insert: added
            for insert, rows in after.items()
            if (added := [row for row in rows if row not in before[insert]])
        }

    def restore(self):
        """Call it in a transaction, which checks foreign keys only at its end."""
        with connection.cursor() as cursor:
            for insert, rows in self._added.items():
                cursor.executemany(insert, rows)
        return deepcopy(self._result)


def _rows():
    """Every table's rows, under the statement that inserts them."""
    found, quote = {}, connection.ops.quote_name
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            table = quote(model._meta.db_table)
            columns = [quote(field.column) for field in model._meta.local_concrete_fields]
            names, blanks = ", ".join(columns), ", ".join(["%s"] * len(columns))
            cursor.execute(f"SELECT {names} FROM {table} ORDER BY 1")
            found[f"INSERT INTO {table} ({names}) VALUES ({blanks})"] = cursor.fetchall()
    return found
