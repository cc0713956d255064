import pytest

from tests.skills import School


@pytest.fixture
def school(cast):
    return School(cast)
