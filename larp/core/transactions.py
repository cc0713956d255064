import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

# SQLite makes a waiting writer poll and sleep. Queueing here hands the database on at once.
_write_lock = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that no other write overlaps. Also a decorator: `@writing()`.

    Rows fetched before it began may be stale, so read again whatever a rule depends on.
    """
    with _write_lock, transaction.atomic():
        yield
