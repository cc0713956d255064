"""How the campaign, or a game, declares a page for the menu and the search box."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import played_by


class Job(Enum):
    """The headings of the menu, in its order."""

    AT_AN_EVENT = "At an event"
    BETWEEN_EVENTS = "Between events"
    RULE_BOOK = "The rule book"
    DUELING = "Dueling"
    RECORDS = "Records and files"
    SETTING_UP = "Setting up"


def always(viewer: Viewer) -> bool:
    return True


@dataclass(frozen=True, eq=False)
class MenuEntry:
    """A page whose address needs only the campaign's slug."""

    # It may name the campaign's own words, as in "{campaign.bgas_term}".
    label: str
    # "NAME" in the main sprite, or "menu/NAME".
    icon: str
    route: str
    least_role: Role
    # With none, the menu leaves it to the page that links to it, and only a search lists it.
    job: Job | None
    # What someone might search for, besides the label.
    words: str = ""
    # Whether the viewer has a use for it. Entries that share a function share one call of it.
    when: Callable[[Viewer], bool] = always
    # How the addresses of its other pages begin after the slug, if they are not below its own.
    section: str = ""


def plays(viewer: Viewer) -> bool:
    """A player who waits for a character is told so on their pages. Crew may never have one."""
    return not viewer.is_referee or bool(played_by(viewer.member.pk))
