"""The tabs and the pages that one viewer is offered."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.games import GamePlugin, Tab, games
from larp.campaign.navigation.directory import ENTRIES
from larp.campaign.navigation.entries import Job, MenuEntry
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


class TabLink(NamedTuple):
    label: str
    icon: str
    url: str


class Link(NamedTuple):
    """An entry, in one campaign's words and at its address."""

    entry: MenuEntry
    label: str
    url: str


def tabs_for(viewer: Viewer) -> list[TabLink]:
    tabs = [*_TABS[viewer.role], *(tab for game in games() for tab in game.tabs(viewer))]
    return [TabLink(tab.label, tab.icon, page_url(viewer, tab.route)) for tab in sorted(tabs)]


def links_for(viewer: Viewer) -> list[Link]:
    """Every page that the viewer may open and has a use for, even those that no menu lists."""
    return _links(viewer, _open_to(viewer.role, games()))


def menu_for(viewer: Viewer, tabs: Sequence[TabLink]) -> tuple[Link, ...]:
    """The pages that belong to a job and have no tab, job by job."""
    listed = (entry for entry in _open_to(viewer.role, games()) if entry.job)
    on_tabs = {tab.url for tab in tabs}
    return tuple(link for link in _links(viewer, listed) if link.url not in on_tabs)


def _links(viewer: Viewer, entries: Iterable[MenuEntry]) -> list[Link]:
    holds, campaign = cache(lambda condition: condition(viewer)), viewer.campaign
    return [
        Link(entry, entry.label.format(campaign=campaign), page_url(viewer, entry.route))
        for entry in entries
        if holds(entry.when)
    ]


@lru_cache(maxsize=16)
def _open_to(role: Role, plugins: Sequence[GamePlugin]) -> list[MenuEntry]:
    entries = [*ENTRIES, *(entry for game in plugins for entry in game.menu_entries)]
    allowed = [entry for entry in entries if entry.least_role.rank <= role.rank]
    return [entry for job in (*Job, None) for entry in allowed if entry.job is job]
