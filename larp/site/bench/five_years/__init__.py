"""The demo as it would be after five years of play. It is written in bulk, yet passes `verify`."""

import random

from larp.base.transactions import writing
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.demo import ensure_demo
from larp.campaign.demo.campaign import SLUG
from larp.site.bench.five_years import downtime, events, matches, people, records
from larp.site.bench.five_years.past import FIVE_YEARS, Past, Size


@writing()
def age_demo(size: Size = FIVE_YEARS) -> None:
    """Add the years to a new demo. Every row that the demo has stays, at the same address."""
    ensure_demo()
    organiser = Member.objects.filter(campaign__slug=SLUG, role=Role.ORGANISER).earliest("id")
    past = Past(Viewer.of(organiser), size, random.Random(1))
    events.add_events(past)
    people.add_people(past)
    events.add_comings(past)
    downtime.add_downtime(past)
    matches.add_matches(past)
    records.add_records(past)
