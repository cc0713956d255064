from contextlib import contextmanager

import pytest
from django.core.cache import cache
from django.db import transaction

from tests.site.routes import Scene


@pytest.fixture
def scene(cast):
    cache.clear()
    return Scene(cast)


@pytest.fixture
def rolled_back(db):
    """Lets one test try many writes, each on the same data."""

    @contextmanager
    def block():
        with transaction.atomic():
            yield
            transaction.set_rollback(True)

    return block
