from contextlib import closing

import pytest
from django.db import connection

from larp.base.transactions import writing


def test_on_postgres_a_write_locks_out_other_processes_until_it_ends(transactional_db):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has this lock built in.")
    with closing(connection.copy()) as other, other.cursor() as cursor:

        def can_write():
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [int.from_bytes(b"bone")])
            return cursor.fetchone()[0]

        with writing():
            with pytest.raises(ZeroDivisionError), writing():
                raise ZeroDivisionError
            assert not can_write()
        assert can_write()
