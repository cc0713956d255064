"""Words as people type them in a roster."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from larp.base.tables import tidy
from larp.base.validation import name_key
from larp.campaign.spreadsheets.files import DASHES

_NOTHING = {"", "none", "n/a", "n.a.", "--", *DASHES}
_APOSTROPHES = str.maketrans(dict.fromkeys("`\xb4\u02bc\u2018\u2019", "'"))
_SPACES = re.compile("[ \t\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]+")
_ID = re.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_FORMATTED_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,8})([.,]00?|(\.[0-9]{1,9})?E[+-][0-9]{1,2})")

STATUSES = {
    **dict.fromkeys(("active", "alive", "living", "playing"), "active"),
    "retired": "retired",
    **dict.fromkeys(("dead", "deceased", "died", "killed"), "dead"),
}


@lru_cache(maxsize=4096)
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


def plain_number(cell: str) -> str:
    """Such a number as 5.0 or 6.1E+01 in plain digits. Any other text is left as it is."""
    text = unicodedata.normalize("NFKC", cell) if cell.isdecimal() else cell
    if _FORMATTED_NUMBER.fullmatch(text):
        return f"{Decimal(text.replace(',', '.')).normalize():f}"
    return text
