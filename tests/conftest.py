import pytest

from tests.cast import Cast


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def racing_cast(transactional_db):
    """The cast, committed, so that other threads can see it."""
    return Cast()
