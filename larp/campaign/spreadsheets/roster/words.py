"""Words as people type them in a roster."""

import re

from larp.base.tables import tidy
from larp.base.validation import name_key
from larp.campaign.spreadsheets.files import DASHES

_NOTHING = {"", "none", "n/a", "n.a.", "--", *DASHES}
_APOSTROPHES = str.maketrans(dict.fromkeys("`\xb4\u02bc\u2018\u2019", "'"))
_SPACES = re.compile("[ \t\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]+")
_ID = re.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)

STATUSES = {
    **dict.fromkeys(("active", "alive", "living", "playing"), "active"),
    "retired": "retired",
    **dict.fromkeys(("dead", "deceased", "died", "killed"), "dead"),
}


def match_key(name: str) -> str:
    """What a stored name shares with any cell that means it."""
    return name_key(tidy(name).translate(_APOSTROPHES))


def squeezed(name: str) -> str:
    """A name as a cell that holds it is read."""
    return _SPACES.sub(" ", tidy(name))


def is_nothing(cell: str) -> bool:
    """Whether it is empty, or is an answer such as "None" or "N/A"."""
    return len(cell) < 5 and cell.casefold() in _NOTHING


def is_id(cell: str) -> bool:
    return bool(_ID.fullmatch(cell))
