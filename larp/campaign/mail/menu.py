from larp.campaign.backups.services import keeps_backups
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.mail.destinations import read_destinations, shows_mail
from larp.campaign.navigation.entries import Job, MenuEntry


def _sets_destinations(viewer: Viewer) -> bool:
    return shows_mail() and keeps_backups(viewer)


def _sends(viewer: Viewer) -> bool:
    if not shows_mail():
        return False
    destinations = read_destinations()
    return destinations.server is not None or viewer.campaign.slug in destinations.webhooks


ENTRIES = (
    MenuEntry(
        "Unsent messages",
        "menu/refused",
        "unsent-messages",
        Role.STAFF,
        Job.RECORDS,
        "email Discord failed",
        _sends,
    ),
    MenuEntry(
        "Email and Discord",
        "eagle-emblem",
        "mail-settings",
        Role.ORGANISER,
        Job.SETTING_UP,
        "mail server SMTP webhook news",
        _sets_destinations,
    ),
)
