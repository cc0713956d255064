from datetime import date

import pytest

from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people.members import add_member


@pytest.fixture
def event(cast):
    """It has one place, at 60."""
    days = date(2099, 5, 2), date(2099, 5, 4)
    return cast.event(*days, price=60, capacity=1, register_by=date(2099, 4, 25))


@pytest.fixture
def tam(cast):
    """A third player, who plays Wren."""
    viewer = Viewer.of(add_member(cast.staff, "Tam"))
    cast.character("Wren", viewer)
    return viewer


@pytest.fixture
def emailed(monkeypatch):
    """The names of those who are told that they have a place."""
    names = []
    monkeypatch.setattr(
        "larp.campaign.registrations.places.queue_emails",
        lambda members, reason, subject: names.extend(each.name for each in members),
    )
    return names
