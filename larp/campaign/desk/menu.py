from larp.campaign.navigation.entries import MenuEntry

ENTRIES: tuple[MenuEntry, ...] = ()
