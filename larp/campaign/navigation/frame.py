"""The frame around every page: its tabs, staff's sidebar, and the theme."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from django.conf import settings
from django.db import Error
from django.http import HttpRequest
from django.template.loader import render_to_string

from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.games import games
from larp.campaign.navigation.menu import Link, TabLink, menu_for, tabs_for
from larp.campaign.web.pages import page_url


def theme_of(request: HttpRequest) -> str:
    return "light" if request.COOKIES.get("theme") == "light" else "dark"


def page_frame(request: HttpRequest) -> dict[str, Any]:
    frame: dict[str, Any] = {
        "theme": theme_of(request),
        "is_demo": settings.DEMO,
        "in_shell": False,
        "sidebar": "",
        # A name that is missing costs a template many times more than one that is empty.
        "inline_script": "",
    }
    if viewer := getattr(request, "viewer", None):
        tabs = tuple(tabs_for(viewer))
        frame |= {
            "viewer": viewer,
            "slug": viewer.campaign.slug,
            "tabs": tabs,
            "tab": _current_tab(viewer, tabs, request.path),
        }
        if viewer.is_staff:
            # A callable, so that a page with no sidebar pays for none.
            frame["sidebar"] = partial(sidebar, viewer, tabs, request.path)
        for game in games():
            frame |= game.page_context(viewer)
    return frame


def sidebar(viewer: Viewer, tabs: Sequence[TabLink], path: str) -> str:
    """The menu as HTML, with the entry marked that `path` belongs to."""
    try:
        menu = menu_for(viewer, tabs)
    except Error:
        # A form that says that the database is down has this frame too.
        return ""
    return _draw_sidebar(menu, _current_link(viewer, menu, path))


@lru_cache(maxsize=256)
def _draw_sidebar(menu: tuple[Link, ...], current: Link | None) -> str:
    context = {"menu": menu, "current": current, "open_job": (current or menu[0]).entry.job}
    return render_to_string("navigation/sidebar.html", context)


def _current_tab(viewer: Viewer, tabs: Sequence[TabLink], path: str) -> TabLink:
    # What lies under no tab is a player's sheet, or else was reached from More.
    sheets = page_url(viewer, "characters")
    if path.startswith(f"{page_url(viewer, 'campaign')}stocks/"):
        path = sheets
    fallback = tabs[0] if path.startswith(sheets) else tabs[-1]
    return next((tab for tab in tabs if path.startswith(tab.url)), fallback)


def _current_link(viewer: Viewer, menu: Sequence[Link], path: str) -> Link | None:
    """The one with the longest address that `path` is at or below, or else whose section it is."""
    if above := [link for link in menu if path.startswith(link.url)]:
        return max(above, key=lambda link: len(link.url))
    within = path.removeprefix(page_url(viewer, "campaign"))
    sections = (link for link in menu if link.entry.section)
    return next((link for link in sections if within.startswith(link.entry.section)), None)
