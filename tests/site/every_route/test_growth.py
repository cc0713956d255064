"""No page asks the database more often because there is more in it."""

from datetime import UTC, datetime

import pytest
from django.db import connection, reset_queries
from django.test.utils import CaptureQueriesContext

from larp.arena.stables.models import UnlockableType
from larp.campaign.desk.models import Attendance, Handover
from larp.campaign.downtime.models import Project, Segment
from larp.campaign.events.days import current_day
from larp.campaign.ledger.exemptions import exempt
from larp.campaign.npcs.models import Template
from larp.campaign.paper.models import Tally
from larp.campaign.spreadsheets.memory import remember
from larp.campaign.spreadsheets.models import RememberedMatch
from larp.scenes.traits.models import Healing, Profile, Ruleset, TemplateTraits
from tests.cast import browser_of
from tests.site.every_route.copying import Copier
from tests.site.every_route.routes import ROUTES

pytestmark = pytest.mark.any_database
LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)
# It refuses a first day that has tallies, as this one does. Its own tests count its queries.
REFUSED = {"api-take-back-day"}
PAGES = [route for route in ROUTES if route.method == "GET" and route.name not in REFUSED]


def add_what_no_table_furnishes(cast):
    ysolde, template, campaign = cast.ysolde, Template.objects.first(), cast.campaign
    exempt(cast.staff, cast.marrow, "The barrow")
    fatigue = campaign.pools.get(key="fatigue")
    Tally.objects.create(game_day=current_day(campaign), character=ysolde, pool=fatigue, paper=1)
    Handover.objects.create(attendance=Attendance.objects.first(), character=ysolde, key="badge")
    Attendance.objects.first().successions.create(predecessor=cast.marrow, left_at=LONG_AGO)
    Segment.objects.create(project=Project.objects.first(), character=ysolde)
    Healing.objects.create(profile=Profile.objects.first(), before={}, after={}, until=LONG_AGO)
    TemplateTraits.objects.create(template=template, ruleset=Ruleset.objects.first())
    template.formulas.add(campaign.formulas.first())
    UnlockableType.objects.first().holders.add(ysolde)
    remember(campaign, RememberedMatch.Kind.WORD, {"caster: Celestial": "mana"})


@pytest.mark.parametrize("side", ["usual", pytest.param("other", marks=pytest.mark.thorough)])
def test_no_query_count_grows_with_the_data(cast, scene, rolled_back, side):
    """Each route is asked by the organiser, who is shown the most, or by the player."""
    clients = {rank: browser_of(getattr(cast, rank)) for rank in ("organiser", "player")}

    def count(route):
        ranks = list(filter(route.allows, clients))
        for rank in ranks[:1] if side == "usual" else ranks[1:]:
            # A full log would count nothing.
            reset_queries()
            with rolled_back(), CaptureQueriesContext(connection) as queries:
                assert scene.send(clients[rank], route).status_code < 400, route
            return len(queries)
        return 0

    def grow():
        copier.add_people()
        copier.add_history()
        copier.add_parts()
        return {route.name: count(route) for route in PAGES}

    add_what_no_table_furnishes(cast)
    copier = Copier()
    assert [model for model, rows in copier.rows.items() if not rows] == []
    # Both after growing, since a list that was empty skips the queries for its rows.
    before, after = grow(), grow()
    grown = {name: (before[name], after[name]) for name in after if after[name] > before[name]}
    assert grown == {}
