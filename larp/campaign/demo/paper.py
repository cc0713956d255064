"""The demo's paper: a printed pack that has aged a little, and the first cards handed in."""

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.events.days import current_day
from larp.campaign.ledger.models import BONES, FATIGUE
from larp.campaign.ledger.services import adjust
from larp.campaign.paper.runs import print_pack
from larp.campaign.paper.tallies import Count, record_tallies, tally_sheet


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    staff = crew[Role.STAFF]
    today = current_day(staff.campaign)
    assert today.event is not None
    print_pack(staff, today.event)
    tired = [
        usage
        for row in tally_sheet(staff, today)
        if (usage := row.get(FATIGUE))
        and usage.phone > 1
        and usage.character.player != crew[Role.PLAYER].member
    ]
    agreed, forgetful = tired[:2]
    counts = [Count(agreed.key, agreed.phone), Count(forgetful.key, forgetful.phone - 1)]
    record_tallies(staff, today, counts)
    adjust(staff, tired[-1].character, BONES, 1, "Won at the tavern after the cards were printed")
