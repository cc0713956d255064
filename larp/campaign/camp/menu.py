from larp.campaign.backups.services import keeps_backups
from larp.campaign.campaigns.roles import Role
from larp.campaign.navigation.entries import Job, MenuEntry

_WORDS = "take to camp bring home pair laptop hosted reopen read-only"

ENTRIES = (MenuEntry("Camp", "candle", "camp", Role.ORGANISER, Job.RECORDS, _WORDS, keeps_backups),)
