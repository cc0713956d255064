import pytest

from larp.campaign.backups.ledger_check import ledger_differences


@pytest.fixture
def verified(cast):
    """The ledger check must find nothing once the test is over."""
    yield
    assert list(ledger_differences(cast.campaign)) == []
