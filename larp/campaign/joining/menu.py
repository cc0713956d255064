from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.joining.links import current_link
from larp.campaign.joining.queries import has_opened_joining
from larp.campaign.navigation.entries import Job, MenuEntry


def _reads_applications(viewer: Viewer) -> bool:
    # An organiser opens the first link from that page.
    return viewer.is_organiser or has_opened_joining(viewer)


def _may_apply(viewer: Viewer) -> bool:
    # Staff make characters themselves.
    return not viewer.is_staff and current_link(viewer.campaign) is not None


ENTRIES = (
    MenuEntry(
        "Applications",
        "menu/people",
        "applications",
        Role.STAFF,
        Job.BETWEEN_EVENTS,
        "join joining link newcomers new players approve",
        _reads_applications,
    ),
    MenuEntry(
        "Apply with a new character",
        "characters",
        "apply-again",
        Role.PLAYER,
        Job.BETWEEN_EVENTS,
        "join another second further",
        _may_apply,
    ),
    MenuEntry("Join link", "key", "join-link", Role.ORGANISER, None, "invite newcomers QR code"),
)
