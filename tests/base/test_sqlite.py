"""The write-ahead log, and the checkpoints that keep it short."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from larp.base import sqlite
from larp.base.models import Site
from larp.base.transactions import writing

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL keeps its own log"),
]


def other_program(**options):
    return closing(sqlite3.connect(connection.settings_dict["NAME"], **options))


def setting(name):
    return connection.cursor().execute(f"PRAGMA {name}").fetchone()[0]


def mark(reason):
    with writing(even_if_read_only=True):
        Site.objects.update_or_create(pk=1, defaults={"read_only_reason": reason})


def mark_in(database):
    return database.execute("SELECT read_only_reason FROM core_site").fetchone()[0]


def test_every_commit_is_flushed_and_none_starts_a_checkpoint():
    assert setting("journal_mode") == "wal"
    assert setting("synchronous") == 2
    assert setting("wal_autocheckpoint") == 0


def test_a_read_and_a_write_do_not_wait_for_each_other():
    mark("before")
    with other_program(timeout=0, isolation_level=None) as reader:
        reader.execute("BEGIN")
        assert mark_in(reader) == "before"
        mark("after")
        assert mark_in(reader) == "before"


def test_the_log_stays_short():
    log, sizes = Path(f"{connection.settings_dict['NAME']}-wal"), []
    for letter in "abcdefgh":
        mark(letter * (sqlite.LOG_BYTES // 3))
        sizes.append(log.stat().st_size)
    assert max(sizes[2:]) < 2 * sqlite.LOG_BYTES


def test_nobody_can_write_during_a_checkpoint(tmp_path, monkeypatch):
    mark("logged")
    monkeypatch.setattr(sqlite, "LOG_BYTES", 0)
    refusals = []

    def try_to_write(execute, sql, *rest):
        with other_program(timeout=0) as writer, pytest.raises(sqlite3.OperationalError) as refusal:
            writer.execute("BEGIN IMMEDIATE")
        refusals.append(str(refusal.value))
        return execute(sql, *rest)

    with connection.execute_wrapper(try_to_write):
        sqlite.checkpoint(connection)
    assert refusals == ["database is locked"]
    alone = shutil.copy(connection.settings_dict["NAME"], tmp_path)
    with closing(sqlite3.connect(alone)) as copy:
        assert mark_in(copy) == "logged"


def test_no_checkpoint_runs_while_another_program_writes(django_assert_num_queries, monkeypatch):
    mark("logged")
    monkeypatch.setattr(sqlite, "LOG_BYTES", 0)
    with other_program() as writer, django_assert_num_queries(0):
        writer.execute("BEGIN IMMEDIATE")
        sqlite.checkpoint(connection)
