"""The demo's paper: a printed pack that has aged a little, and the first cards handed in."""

from larp.campaigns.days import current_day
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.ledger.models import BONES, FATIGUE
from larp.ledger.services import adjust
from larp.paper.tallies import Count, record_tallies, tally_sheet
from larp.workflows.paper.runs import print_pack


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
