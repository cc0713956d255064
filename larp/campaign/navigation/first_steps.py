"""The checklist that leads a new campaign to its first event."""

from dataclasses import dataclass

from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.paper.models import Printout


@dataclass(frozen=True)
class FirstSteps:
    """Which of the steps are done. The last, starting the event, ends the checklist."""

    has_players: bool
    has_event: bool
    has_crew: bool
    has_address: bool
    has_printed: bool


def first_steps(viewer: Viewer) -> FirstSteps | None:
    """None once an event has been started."""
    viewer.require(Role.STAFF)
    campaign = viewer.campaign
    states = set(campaign.events.values_list("state", flat=True))
    if states & {Event.State.OPEN, Event.State.CLOSED}:
        return None
    return FirstSteps(
        has_players=campaign.characters.exclude(player=None).exists(),
        has_event=Event.State.PLANNED in states,
        has_crew=campaign.members.exclude(role=Role.PLAYER).count() > 1,
        has_address=bool(campaign.camp_address),
        has_printed=Printout.objects.filter(character__campaign=campaign).exists(),
    )
