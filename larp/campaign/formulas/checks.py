"""The rules that every formula keeps. They ask the database nothing, so imports share them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache, partial
from typing import Any

from dueling.rules import Movement, MovementError
from dueling.rules.duelist import MOST_FORMULAS
from dueling.rules.formula import CODE
from larp.base.bidi import UNPAIRED, has_unpaired_control
from larp.base.refusals import Invalid
from larp.base.tables import quote, tidy
from larp.base.validation import name_key
from larp.campaign.formulas.icons import FORMULA_ICONS
from larp.campaign.formulas.models import CARD_FIELDS, Formula
from larp.campaign.learning.catalogue import LONGEST_NOTE

Card = dict[str, Any]
Errors = dict[str, list[str]]

HIGHEST_COST = 99
HIGHEST_LIMIT = 16
LONGEST_NAME = 40
LONGEST_TYPE = 30
LONGEST_FLAVOUR = 300

# As Django's forms and the API's serializers word it.
_REQUIRED = "This field is required."
NO_COMMON = "At least one formula must stay common, so that everyone has something to summon."
TOO_MANY = (
    f"A campaign has at most {MOST_FORMULAS} formulas, since no grimoire may hold more. "
    "Delete or revise one that is not in use."
)

_CURLY = "\N{RIGHT SINGLE QUOTATION MARK}"
_NAME_MARKS = f" -'{_CURLY}\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
_ICONS = {name_key(word): icon for icon, label in FORMULA_ICONS.items() for word in (label, icon)}


def read_card(values: Mapping[str, Any], old: Card | None = None) -> tuple[Card, Errors]:
    """The old card with these values tidied and laid over it, and what is wrong with them."""
    card, errors = dict(old or {"flavour": ""}), {}
    for name, value in values.items():
        try:
            if name not in _READERS:
                raise ValueError("This cannot be set here.")
            card[name] = value if old and value == old[name] else _READERS[name](value)
        except ValueError as error:
            errors[name] = [str(error)]
    if old and card["code"] != old["code"]:
        card["code"] = old["code"]
        errors["code"] = ["A code never changes, since records and bans are written with it."]
    missing = {name: [_REQUIRED] for name in CARD_FIELDS if name not in card}
    return card, missing | errors


def read_note(note: str) -> str:
    try:
        return _line(note, LONGEST_NOTE)
    except ValueError as error:
        raise Invalid.field("note", str(error)) from None


def clashes(card: Card, others: Iterable[Card]) -> Errors:
    """Where a typed action or a roster could take this formula for another."""
    errors: Errors = {}
    code, name = _word_key(card.get("code", "")), _word_key(card.get("name", ""))
    for other in others:
        its_code, its_name = _word_key(other["code"]), _word_key(other["name"])
        label = f"{other['name']} ({other['code']})"
        if code == its_code:
            errors["code"] = [f"The {other['name']} has this code already."]
        elif code == its_name:
            errors["code"] = [f"Typed in a duel, this would read as the name of the {label}."]
        if name == its_name:
            errors["name"] = [f"The {label} has this name already, capitals and spaces aside."]
        elif name == its_code:
            errors["name"] = [f"Typed in a duel, this would read as the code of the {label}."]
    return errors


def has_common(cards: Iterable[Card]) -> bool:
    return any(card.get("rarity") == Formula.Rarity.COMMON for card in cards)


@lru_cache(maxsize=1024)
def _word_key(word: str) -> str:
    # Typed actions ignore spaces, and rosters ignore the width of letters.
    return name_key(word).replace(" ", "").replace(_CURLY, "'")


def _text(value: Any, longest: int) -> str:
    if not isinstance(value, str):
        raise ValueError("This must be text.")
    text = tidy(value.replace("\t", " "))
    if len(text) > longest:
        raise ValueError(f"Keep this to {longest} characters. It has {len(text):,}.")
    kinds = {unicodedata.category(letter) for letter in text.replace("\n", "")}
    if kinds & {"Cc", "Cs"} or re.search("[\ufffe\uffff]", text):
        raise ValueError("This holds a character that cannot be shown. Type it again.")
    if has_unpaired_control(text):
        raise ValueError(f"This {UNPAIRED}. Type it again.")
    return text


def _line(value: Any, longest: int) -> str:
    return " ".join(_text(value, longest).split())


def _word(value: Any, longest: int) -> str:
    if not (text := _line(value, longest)):
        raise ValueError(_REQUIRED)
    return text


def _code(value: Any) -> str:
    text = _word(value, LONGEST_NAME)
    if not text.isascii() or not CODE.fullmatch(text.upper()):
        raise ValueError(f"{quote(text)} is not a code: use 2 to 4 letters from A to Z.")
    return text.upper()


def _name(value: Any) -> str:
    name = _word(value, LONGEST_NAME)
    for letter in name:
        if unicodedata.category(letter)[0] not in "LMN" and letter not in _NAME_MARKS:
            raise ValueError(
                f"A name cannot hold {quote(letter)}, since it is typed in duels and rosters. "
                "Use letters, digits, spaces, hyphens and apostrophes."
            )
    if not name[0].isalpha() or re.match("[a-h][1-8]", name, re.IGNORECASE):
        raise ValueError("Start the name with a word, so that no score sheet reads it as a move.")
    if _word_key(name) in ("pawn", "wizard"):
        raise ValueError(f"The {name.lower()} is a piece already. Choose another name.")
    return name


def _movement(value: Any) -> str:
    try:
        return Movement.parse(_word(value, 1000)).text
    except MovementError as error:
        raise ValueError(f"At position {error.position}, {error.cause}.") from None


def _number(highest: int, value: Any) -> int:
    if type(value) is not int or not 1 <= value <= highest:
        raise ValueError(f"Choose a whole number from 1 to {highest}.")
    return value


def _rarity(value: Any) -> str:
    word = _word(value, 100)
    if name_key(word) not in Formula.Rarity.values:
        raise ValueError(f"{quote(word)} is not one of {', '.join(Formula.Rarity.values)}.")
    return name_key(word)


def _icon(value: Any) -> str:
    word = _word(value, 100)
    if name_key(word) not in _ICONS:
        close = get_close_matches(name_key(word), _ICONS, n=1)
        guess = f" Did you mean {_ICONS[close[0]]}?" if close else ""
        raise ValueError(f"There is no icon called {quote(word)}.{guess}")
    return _ICONS[name_key(word)]


_READERS: dict[str, Callable[[Any], Any]] = {
    "code": _code,
    "name": _name,
    "movement": _movement,
    "cost": partial(_number, HIGHEST_COST),
    "limit": partial(_number, HIGHEST_LIMIT),
    "type": partial(_word, longest=LONGEST_TYPE),
    "rarity": _rarity,
    "icon": _icon,
    "flavour": partial(_text, longest=LONGEST_FLAVOUR),
}
