import pytest

from larp.campaign.fields.privacy import set_reader
from larp.campaign.ledger.pools import update_pool
from tests.fields import define
from tests.skills import POINTS, School


@pytest.fixture
def school(cast):
    """Newcomers start with 10 points."""
    school = School(cast)
    update_pool(cast.staff, cast.campaign.pools.get(key=POINTS), {"starting_amount": 10})
    return school


@pytest.fixture
def race(cast):
    return define(cast, "Race", kind="choice", new_choices=["Elf", "Dwarf"], seen_by="player")


@pytest.fixture
def allergy(cast):
    """Olive reads private fields, and Stan does not."""
    set_reader(cast.organiser, cast.organiser.member, True)
    return define(cast, "Allergies", belongs_to="player", is_private=True, changed_by="player")
