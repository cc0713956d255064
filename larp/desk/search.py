"""Finding a person by a few letters of either name, or by a scanned badge."""

import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from uuid import UUID

from larp.campaigns.members import visible_members
from larp.campaigns.models import Member
from larp.campaigns.viewer import Viewer

LONGEST_SEARCH = 300

# Letters that Unicode does not take apart, as people type them without the key.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ħ": "h"}
    | {"\N{LATIN SMALL LETTER DOTLESS I}": "i"}
    | dict.fromkeys("'\N{RIGHT SINGLE QUOTATION MARK}", "")
)
# A scanner set to another keyboard layout types other signs for the hyphens.
_BADGE = re.compile(r"\b" + ".".join(f"([0-9a-f]{{{n}}})" for n in (8, 4, 4, 4, 12)), re.IGNORECASE)


def scanned_character_id(text: str) -> UUID | None:
    found = _BADGE.search(text[:LONGEST_SEARCH])
    return UUID("".join(found.groups())) if found else None


def find_people(viewer: Viewer, text: str) -> list[Member]:
    """Those whose own or characters' names hold every word. Names that start so come first."""
    members = visible_members(viewer)
    words = _fold(text[:LONGEST_SEARCH]).split()
    if not words:
        return []
    # Folded here, since SQLite knows nothing of accents.
    names: defaultdict[int | None, str] = defaultdict(str)
    for player, name in viewer.campaign.characters.values_list("player", "name"):
        names[player] += f" {_fold(name)}"
    found = []
    for member in members:
        known_as = f" {_fold(member.name)}{names[member.pk]}"
        if all(word in known_as for word in words):
            found.append((sum(f" {word}" not in known_as for word in words), member))
    return [member for _, member in sorted(found, key=lambda pair: pair[0])]


@lru_cache(maxsize=8192)
def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare.replace("-", " ")
