"""How much work something takes, in counts that are the same on any machine."""

from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.db.models.sql.compiler import SQLCompiler

from larp.base import prepared


@contextmanager
def rows_loaded():
    """By the name of their model."""
    loaded = Counter()

    def note(sender, **_):
        loaded[sender.__name__] += 1

    post_init.connect(note)
    try:
        with _prepared_rows(lambda row: note(type(row))):
            yield loaded
    finally:
        post_init.disconnect(note)


@contextmanager
def rows_fetched():
    """Every row that the ORM reads, whether or not it becomes a model."""
    fetched, read = [], SQLCompiler.results_iter

    def noting(*args, **kwargs):
        for row in read(*args, **kwargs):
            fetched.append(row)
            yield row

    with patch.object(SQLCompiler, "results_iter", noting), _prepared_rows(fetched.append):
        yield fetched


def _prepared_rows(note):
    """Prepared queries pass by the ORM's own hooks."""
    run = prepared._Statement.run

    def noting(*args):
        rows = run(*args)
        for row in rows:
            note(row)
        return rows

    return patch.object(prepared._Statement, "run", noting)


def database_steps(task):
    """How many instructions SQLite runs for it. Elsewhere, the test is skipped."""
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite counts its steps.")
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        task()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)
