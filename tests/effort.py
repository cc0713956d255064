"""How much work something takes, in counts that are the same on any machine."""

from collections import Counter
from contextlib import contextmanager

import pytest
from django.db import connection
from django.db.models.signals import post_init


@contextmanager
def rows_loaded():
    """By the name of their model."""
    loaded = Counter()

    def note(sender, **_):
        loaded[sender.__name__] += 1

    post_init.connect(note)
    try:
        yield loaded
    finally:
        post_init.disconnect(note)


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
