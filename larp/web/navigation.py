"""The frame around every page: its tabs, and the theme."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.traits.awaited import count_awaiting
from larp.traits.rulesets import any_on
from larp.web.pages import page_url

_SHEET = ("My sheet", "bones", "my-sheet")
_DESK = ("Desk", "key", "desk")
_CHARACTERS = ("Characters", "characters", "characters")
_DUELS = ("Duels", "duel", "duels")
_EVENTS = ("Events", "event", "events")
_ARENA = ("Arena", "imp-laugh", "arena")
_MORE = ("More", "more", "more")
_STAFF_TABS = (_DESK, _CHARACTERS, _DUELS, _EVENTS, _MORE)
# The first tab is the role's own job, where signing in lands.
_TABS = {
    Role.PLAYER: (_SHEET, _DUELS, _MORE),
    Role.REFEREE: (_DUELS, _CHARACTERS, _MORE),
    Role.STAFF: _STAFF_TABS,
    Role.ORGANISER: _STAFF_TABS,
}


@dataclass(frozen=True)
class Tab:
    label: str
    icon: str
    url: str


def tabs_for(viewer: Viewer) -> list[Tab]:
    tabs = list(_TABS[viewer.role])
    # Staff have no room for a sixth tab, and a player is called to a scene by their sheet.
    if viewer.role == Role.REFEREE and any_on(viewer.campaign):
        waiting = count_awaiting(viewer)
        tabs.insert(1, (f"Scenes ({waiting})" if waiting else "Scenes", "scene", "scenes"))
    if viewer.campaign.arena_is_on and not viewer.is_staff:
        tabs.insert(-1, _ARENA)
    return [Tab(label, icon, page_url(viewer, name)) for label, icon, name in tabs]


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
        frame["has_systems"] = SimpleLazyObject(lambda: any_on(viewer.campaign))
    return frame
