from contextlib import contextmanager
from copy import deepcopy

import pytest
from django.core.cache import cache
from django.db import connection, transaction

from larp.campaign.spreadsheets import uploads
from tests.cast import Cast
from tests.site.every_route.routes import Scene


@pytest.fixture(scope="module")
def furnished(django_db_setup, django_db_blocker):
    """Built once for a module's hundreds of routes, in a transaction that each test nests in."""
    with django_db_blocker.unblock():
        if connection.vendor == "sqlite":
            # Spilling would lock the file until the module ends, against the routes that back up.
            connection.cursor().execute("PRAGMA cache_spill=OFF")
        with transaction.atomic():
            cast = Cast()
            yield cast, Scene(cast)
            transaction.set_rollback(True)


@pytest.fixture
def cast(furnished, db):
    return deepcopy(furnished[0])


@pytest.fixture
def scene(furnished, cast, monkeypatch):
    # Files are not rolled back, and the scene's own must outlast those that a test sends.
    monkeypatch.setattr(uploads, "_MOST_KEPT", 10_000)
    cache.clear()
    return furnished[1]


@pytest.fixture
def rolled_back(db):
    """Lets one test try many writes, each on the same data."""

    @contextmanager
    def block():
        with transaction.atomic():
            yield
            transaction.set_rollback(True)

    return block
