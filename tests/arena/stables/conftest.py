from uuid import uuid4

import pytest

from larp.arena.stables import services
from larp.arena.stables.services import Earned, credit


@pytest.fixture
def soldier(cast):
    return services.recruit(cast.player, cast.ysolde, "Aldith", "human", "soldier")


@pytest.fixture
def earn():
    """Credits one battle to a fighter, and returns the credit."""

    def earn(fighter, **earned):
        (made,) = credit(fighter.character, uuid4(), {str(fighter.uuid): Earned(**earned)})
        return made

    return earn
