from larp.campaign.campaigns.roles import Role
from larp.campaign.navigation.entries import Job, MenuEntry

ENTRIES = (
    MenuEntry(
        "Lists to print",
        "menu/print",
        "desk-lists",
        Role.STAFF,
        Job.AT_AN_EVENT,
        "medical allergies cabins owing roll call",
    ),
)
