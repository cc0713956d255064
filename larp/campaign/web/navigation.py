"""The frame around every page: its tabs, and the theme."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.games import Tab, games
from larp.campaign.web.pages import page_url

_SHEET = Tab(10, "My sheet", "bones", "my-sheet")
_DESK = Tab(10, "Desk", "key", "desk")
_CHARACTERS = Tab(20, "Characters", "characters", "characters")
_EVENTS = Tab(40, "Events", "event", "events")
_MORE = Tab(90, "More", "more", "more")
_STAFF_TABS = (_DESK, _CHARACTERS, _EVENTS, _MORE)
_TABS = {
    Role.PLAYER: (_SHEET, _MORE),
    Role.REFEREE: (_CHARACTERS, _MORE),
    Role.STAFF: _STAFF_TABS,
    Role.ORGANISER: _STAFF_TABS,
}


@dataclass(frozen=True)
class TabLink:
    label: str
    icon: str
    url: str


def tabs_for(viewer: Viewer) -> list[TabLink]:
    tabs = [*_TABS[viewer.role], *(tab for game in games() for tab in game.tabs(viewer))]
    return [TabLink(tab.label, tab.icon, page_url(viewer, tab.route)) for tab in sorted(tabs)]


def theme_of(request: HttpRequest) -> str:
    return "light" if request.COOKIES.get("theme") == "light" else "dark"


def page_frame(request: HttpRequest) -> dict[str, Any]:
    frame: dict[str, Any] = {
        "theme": theme_of(request),
        "is_demo": settings.DEMO,
    }
    if viewer := getattr(request, "viewer", None):
        tabs = tabs_for(viewer)
        # What lies under no tab is a player's sheet, or else was reached from More.
        sheets = page_url(viewer, "characters")
        is_item = request.path.startswith(f"/c/{viewer.campaign.slug}/stocks/")
        path = sheets if is_item else request.path
        fallback = tabs[0] if path.startswith(sheets) else tabs[-1]
        current = next((tab for tab in tabs if path.startswith(tab.url)), fallback)
        frame |= {"viewer": viewer, "slug": viewer.campaign.slug, "tabs": tabs, "tab": current}
        for game in games():
            frame |= game.page_context(viewer)
    return frame
