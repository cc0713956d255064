from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.navigation.entries import Job, MenuEntry


def _follows_events(viewer: Viewer) -> bool:
    # For staff that name leads to the list from which they run them.
    return not viewer.is_staff and viewer.campaign.events.exists()


ENTRIES = (
    MenuEntry(
        "Events",
        "event",
        "coming-events",
        Role.PLAYER,
        Job.BETWEEN_EVENTS,
        "register registration coming sign up book calendar waiting list",
        _follows_events,
    ),
)
