"""The pages that serve several games at once: the odds calculator and the tavern display."""

from larp.campaign.games import GamePlugin


class SharedPages(GamePlugin):
    urls = ["larp.site.odds.urls", "larp.site.display.urls"]
    template = "odds/plugin.html"
