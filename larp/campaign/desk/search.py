"""Finding a person by a few letters of either name, or by a scanned badge."""

import re
from collections import defaultdict
from uuid import UUID

from larp.base.search import search_words
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people.members import visible_members

LONGEST_SEARCH = 300

# A scanner set to another keyboard layout types other signs for the hyphens.
_BADGE = re.compile(r"\b" + ".".join(f"([0-9a-f]{{{n}}})" for n in (8, 4, 4, 4, 12)), re.IGNORECASE)


def scanned_character_id(text: str) -> UUID | None:
    found = _BADGE.search(text[:LONGEST_SEARCH])
    return UUID("".join(found.groups())) if found else None


def find_people(viewer: Viewer, text: str) -> list[Member]:
    """The members whose own or characters' names hold every word, those that start so first."""
    members = visible_members(viewer)
    words = search_words(text)
    if not words:
        return []
    names: defaultdict[int | None, str] = defaultdict(str)
    for player, name in viewer.campaign.characters.values_list("player", "name"):
        names[player] += f" {name}"
    found = {member: member.name + names[member.pk] for member in members}
    for word in words:
        holds = re.compile(word.anywhere).search
        found = {member: known_as for member, known_as in found.items() if holds(known_as)}
    return sorted(
        found, key=lambda member: sum(not re.search(w.starting, found[member]) for w in words)
    )
