"""The search box: any page, character or person that the viewer may open."""

import re
from dataclasses import dataclass
from uuid import UUID

from django.db.models import TextChoices

from larp.base.search import filter_by_search, search_words
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.labels import member_labels
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import visible_characters
from larp.campaign.navigation.menu import links_for
from larp.campaign.people.members import visible_members
from larp.campaign.web.pages import page_url

MOST_OF_A_KIND = 20


class Kind(TextChoices):
    PAGE = "page", "Pages"
    CHARACTER = "character", "Characters"
    PERSON = "person", "People"


@dataclass(frozen=True)
class Match:
    kind: Kind
    name: str
    detail: str
    icon: str
    url: str
    id: UUID | None = None


@dataclass(frozen=True)
class Found:
    matches: list[Match]
    # Whether some kind had more than `MOST_OF_A_KIND`.
    has_more: bool


def find(viewer: Viewer, typed: str) -> Found:
    """What matches every word that was typed. An empty search finds nothing."""
    if not search_words(typed):
        return Found([], has_more=False)
    kinds = [_pages(viewer, typed), _characters(viewer, typed), _people(viewer, typed)]
    return Found(
        [match for matches in kinds for match in matches[:MOST_OF_A_KIND]],
        has_more=any(len(matches) > MOST_OF_A_KIND for matches in kinds),
    )


def _pages(viewer: Viewer, typed: str) -> list[Match]:
    """Those with a word that starts with each one typed. A match in the label comes first."""
    patterns = [re.compile(word.starting) for word in search_words(typed)]

    def has_all(text: str) -> bool:
        return all(pattern.search(text) for pattern in patterns)

    links = [link for link in links_for(viewer) if has_all(f"{link.label} {link.entry.words}")]
    return [
        Match(Kind.PAGE, label, entry.job.value if entry.job else "", entry.icon, url)
        for entry, label, url in sorted(links, key=lambda link: not has_all(link.label))
    ]


def _characters(viewer: Viewer, typed: str) -> list[Match]:
    return [
        Match(
            Kind.CHARACTER,
            character.name,
            _describe(character),
            "characters",
            page_url(viewer, "sheet", character.uuid),
            character.uuid,
        )
        for character in visible_characters(viewer, typed)[: MOST_OF_A_KIND + 1]
    ]


def _describe(character: Character) -> str:
    whose = f"Played by {character.player}" if character.player else "NPC"
    return whose if character.is_active else f"{whose} · {character.get_status_display()}"


def _people(viewer: Viewer, typed: str) -> list[Match]:
    if not viewer.is_staff:
        return []
    members = filter_by_search(visible_members(viewer), typed, "name")[: MOST_OF_A_KIND + 1]
    return [
        Match(
            Kind.PERSON,
            label,
            member.get_role_display(),
            "menu/people",
            page_url(viewer, "player", member.uuid),
            member.uuid,
        )
        for member, label in member_labels(members).items()
    ]
