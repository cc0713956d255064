import pytest

from larp.base.transactions import writing
from larp.campaign.events.campaign_time import skip_campaign_time
from larp.scenes.rules.systems import SYSTEMS
from larp.scenes.traits.campaign_time import campaign_time
from larp.scenes.traits.profiles import write_condition
from larp.scenes.traits.rulesets import set_rules
from larp.scenes.traits.summaries import get_trait_summary
from tests.scenes.traits.scratches import Scratches, Skin


class Game:
    """The cast, playing Scratches. Unless told otherwise, things happen to Ysolde."""

    def __init__(self, cast):
        self.cast = cast
        set_rules(cast.organiser, "scratches", is_on=True)

    def trait_summary(self, character=None):
        return get_trait_summary(self.cast.organiser, character or self.cast.ysolde, "scratches")

    @property
    def cuts(self):
        return self.trait_summary().person.condition.cuts

    @writing()
    def cut(self, cuts, character=None):
        skin = Skin(cuts, campaign_time(self.cast.campaign))
        write_condition(self.cast.organiser, character or self.cast.ysolde, "scratches", skin)

    def skip(self, days):
        skip_campaign_time(self.cast.staff, days)
        for viewer in (self.cast.organiser, self.cast.staff, self.cast.referee, self.cast.player):
            viewer.campaign.refresh_from_db()

    def url(self, name, *args):
        return self.cast.url(name, self.cast.ysolde, "scratches", *args)


@pytest.fixture
def game(cast, monkeypatch):
    monkeypatch.setitem(SYSTEMS, "scratches", Scratches())
    return Game(cast)
