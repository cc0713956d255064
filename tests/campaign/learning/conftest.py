import pytest

from larp.campaign.learning.catalogue import create_ability
from larp.campaign.rituals.models import Ritual
from larp.campaign.spells.models import Spell
from tests.campaign.downtime.conftest import downtime  # noqa: F401


def write_ritual(cast, name="Unmaking", **values):
    usual = {"bones_needed": 17, "fatigue_cost": 7, "is_cooperative": True, "is_secret": True}
    return create_ability(cast.staff, Ritual, usual | {"name": name, "text": "By salt."} | values)


def write_spell(cast, name="Unmaking", pool="mana", **values):
    usual = {"cost": 3, "is_secret": True, "pool": cast.campaign.pools.get(key=pool)}
    return create_ability(cast.staff, Spell, usual | {"name": name, "text": "By salt."} | values)


@pytest.fixture(params=[write_ritual, write_spell])
def write(request, cast):
    """Writes a ritual in one run of a test, and a spell in the other."""
    return lambda *args, **values: request.param(cast, *args, **values)
