"""The pages that serve several games at once: the odds calculator and the tavern display."""

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.games import GamePlugin
from larp.campaign.navigation.entries import Job, MenuEntry
from larp.scenes.traits.rulesets import any_on


def _rolls_dice(viewer: Viewer) -> bool:
    return viewer.campaign.arena_is_on or any_on(viewer.campaign)


_ENTRIES = (
    MenuEntry(
        "Tavern display",
        "menu/tavern",
        "display-link",
        Role.STAFF,
        Job.DUELING,
        "screen projector television",
    ),
    MenuEntry(
        "Odds calculator",
        "menu/odds",
        "odds",
        Role.PLAYER,
        Job.RULE_BOOK,
        "chance probability dice",
        _rolls_dice,
    ),
)


class SharedPages(GamePlugin):
    urls = ["larp.site.odds.urls", "larp.site.display.urls"]
    menu_entries = _ENTRIES
