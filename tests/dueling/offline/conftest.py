import pytest

from dueling.duels.terms import Terms
from tests.dueling.offline.phone import Phone
from tests.dueling.tournaments.running import Running


@pytest.fixture
def phone(cast):
    return Phone(cast)


@pytest.fixture
def cup(cast):
    """A ranked Swiss of four, with both games of its first round waiting."""
    return Running(cast, "swiss", 4, terms=Terms(is_ranked=True, clock_seconds=600))
