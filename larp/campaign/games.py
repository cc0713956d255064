"""What a game may add to a campaign. Each game has one `GamePlugin`, named in `settings.GAMES`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

from django.conf import settings
from django.db.models import Q
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.utils.module_loading import import_string

from larp.campaign.campaigns.models import Campaign, GameDay
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.downtime.models import Bga
from larp.campaign.formulas.models import Formula
from larp.campaign.merging.rules import Rules
from larp.campaign.navigation.entries import MenuEntry
from larp.campaign.npcs.models import Template

Context = dict[str, Any]


@dataclass(frozen=True, order=True)
class Tab:
    """An entry of the main menu. The lowest `place` is first, and is where signing in lands."""

    place: int
    label: str
    icon: str
    route: str


@dataclass(frozen=True)
class AlertKind:
    route: str
    icon: str
    # Kinds sort by this, after urgency. One of 0 comes even before what is urgent.
    place: int


@dataclass(frozen=True)
class Alert:
    """A call to a duel, a scene or the like, at the top of a sheet."""

    kind: AlertKind
    id: UUID
    # The heading is these words, and then the name.
    words: str
    name: str
    detail: str
    is_urgent: bool = False

    @property
    def route(self) -> str:
        return self.kind.route

    @property
    def line(self) -> "AlertLine":
        words = self.words, self.name, self.detail
        return AlertLine(self.route, self.kind.icon, self.id, *words, self.is_urgent)


class AlertLine(NamedTuple):
    """An alert as plain values, for its fragment."""

    route: str
    icon: str
    id: UUID
    words: str
    name: str
    detail: str
    is_urgent: bool


@dataclass(frozen=True)
class CardPart:
    """Some lines of a character's printed card."""

    template: str
    subject: object
    # All that they show. The card is out of date when this changes.
    content: object
    # If so, it comes before the boxes to cross.
    is_heading: bool = False


class GamePlugin:
    """A game's additions. It overrides what it needs, and the rest adds nothing."""

    # The `urls` modules of its subjects.
    urls: Sequence[str] = ()
    # Its pages, for More, the sidebar and the search box.
    menu_entries: Sequence[MenuEntry] = ()
    # A folder of templates. Its `PLACE.html` is drawn where a page says `{% game_parts "PLACE" %}`.
    parts = ""
    # The dotted path of a function that is given the demo's crew, and adds to the demo.
    demo = ""
    # How its live topics begin, and those that a tavern display may follow.
    topic_prefixes: tuple[str, ...] = ()
    display_topics: frozenset[str] = frozenset()
    # What merging and deleting do with its rows that refer to a character or a member.
    merge_rules: Rules = {}

    def template_at(self, place: str) -> str:
        """The name of what it draws at this place of a page. Empty if it draws nothing there."""
        return _if_it_exists(f"{self.parts}/{place}.html") if self.parts else ""

    def tabs(self, viewer: Viewer) -> Iterable[Tab]:
        return ()

    def page_context(self, viewer: Viewer) -> Context:
        """Values for its template on any page. Make them lazy, since every page asks."""
        return {}

    def admits(self, viewer: Viewer, topic: str) -> bool:
        """Whether this live topic is its own. Raises a Refusal if the viewer may not follow it."""
        return topic.startswith(self.topic_prefixes)

    def alerts(self, campaign: Campaign, character: Character) -> Iterable[Alert]:
        return ()

    def sheet_context(self, viewer: Viewer, character: Character, today: GameDay) -> Context:
        return {}

    def card_parts(
        self, campaign: Campaign, characters: Sequence[Character]
    ) -> Mapping[int, Sequence[CardPart]]:
        """Its lines on printed cards, by each character's pk."""
        return {}

    def hides_parts_of(self, viewer: Viewer) -> Iterable[int]:
        """The pks of the characters whose `card_parts` the viewer may not see now."""
        return ()

    def loose_ends(self, viewer: Viewer) -> Mapping[str, Sequence[Any]]:
        """What is unfinished as an event closes, by a plural noun."""
        return {}

    def event_context(self, viewer: Viewer, during: Callable[[str], Q]) -> Context:
        """For an event's page. `during` gives a filter on a column, for the time that it ran."""
        return {}

    def bga_context(self, viewer: Viewer, bga: Bga) -> Context:
        return {}

    def stories(self, viewer: Viewer, bgas: Sequence[Bga]) -> Mapping[int, Sequence[Any]]:
        """What it adds to the answers of released BGAs, by each one's pk."""
        return {}

    def why_kept(self, formula: Formula) -> str:
        """Why a formula cannot be deleted. Empty if the game has no need of it."""
        return ""

    def differences(self, campaign: Campaign) -> Iterable[str]:
        """For `verify`: where what is stored differs from what replaying gives."""
        return ()

    def count_replayed(self) -> Mapping[str, int]:
        """How many matches `differences` replays in all campaigns, by a plural noun."""
        return {}

    def on_npc_stamped(self, template: Template, npc: Character) -> None:
        """Called inside the write, as are the two below."""

    def on_answers_released(self, bgas: Sequence[Bga]) -> None: ...

    def on_time_rewound(self, viewer: Viewer) -> None: ...


def games() -> Sequence[GamePlugin]:
    return _load(tuple(settings.GAMES))


@cache
def _if_it_exists(template: str) -> str:
    try:
        get_template(template)
    except TemplateDoesNotExist:
        return ""
    return template


@cache
def _load(paths: tuple[str, ...]) -> tuple[GamePlugin, ...]:
    return tuple(import_string(path)() for path in paths)
