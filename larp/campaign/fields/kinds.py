"""What each kind of field holds, and how it is spelt.

A value is a list of texts. It is empty, or holds one text, or the id of each choice that is held.
"""

import re
from datetime import date
from decimal import Decimal

from django.core.exceptions import ValidationError

from larp.base.bidi import UNPAIRED, has_unpaired_control
from larp.base.names import sort_key
from larp.base.validation import name_key, validate_one_line
from larp.campaign.fields.models import Choice, Field

Kind = Field.Kind

LONGEST = {Kind.TEXT: 200, Kind.LONG_TEXT: 10_000}
MOST_TICKS = 50
YES, NO = "Yes", "No"
_DIGITS, _DECIMALS = 10, 4
_NUMBER = re.compile(rf"[-+]?(?=.*[0-9])[0-9]{{0,{_DIGITS}}}(\.[0-9]{{0,{_DECIMALS}}})?")
_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_SORTED_LETTERS = 80


def clean(field: Field, given: object) -> list[str]:
    """The value that a form or a script means. Raises ValidationError if it does not fit."""
    if isinstance(given, str):
        given = given.strip()
    if given is None or given in ("", []):
        return []
    if field.has_choices:
        return _choice_ids(field, given if isinstance(given, list) else [given])
    match field.kind:
        case Kind.NUMBER:
            return [_number(given)]
        case Kind.DATE:
            return [_date(str(given))]
        case Kind.YES_NO:
            return [_yes_or_no(given)]
    return [_text(Kind(field.kind), given)]


def from_words(field: Field, text: str) -> list[str]:
    """As `clean`, for a value as people read it: choices by their names."""
    if not field.has_choices or not text:
        return clean(field, text)
    ids = {choice.name_key: str(choice.uuid) for choice in field.options}
    names = [text] if name_key(text) in ids else re.split("[,;]", text)
    return clean(field, [ids.get(name_key(name), "") for name in names])


def in_words(field: Field, value: list[str]) -> str:
    return ", ".join([each.name for each in chosen(field, value)] if field.has_choices else value)


def chosen(field: Field, value: list[str]) -> list[Choice]:
    return [choice for choice in field.options if str(choice.uuid) in value]


def to_json(field: Field, value: list[str]) -> object:
    if field.kind == Kind.CHOICES:
        return value
    if not value:
        return None
    if field.kind == Kind.NUMBER:
        return float(value[0]) if "." in value[0] else int(value[0])
    return value[0] == YES if field.kind == Kind.YES_NO else value[0]


def sort_key_of(field: Field, text: str) -> str:
    """A text that sorts as the value should. Choices sort by their position instead."""
    if field.kind == Kind.NUMBER:
        return f"{Decimal(text) + 10**_DIGITS:0{_DIGITS + _DECIMALS + 2}.{_DECIMALS}f}"
    return text if field.kind == Kind.DATE else sort_key(text[:_SORTED_LETTERS])


def _choice_ids(field: Field, given: list[object]) -> list[str]:
    most = 1 if field.kind == Kind.CHOICE else MOST_TICKS
    if len(given) > most:
        raise ValidationError(f"Choose at most {most}.")
    wanted = [str(each).lower() for each in given]
    ids = [str(choice.uuid) for choice in chosen(field, wanted)]
    if set(ids) != set(wanted):
        raise ValidationError("That is not one of its choices.")
    return ids


def _number(given: object) -> str:
    text = f"{given:f}" if isinstance(given, Decimal) else str(given)
    if not _NUMBER.fullmatch(text):
        raise ValidationError(
            f"Give a number, with at most {_DIGITS} digits before the point "
            f"and {_DECIMALS} after it."
        )
    # Adding nought turns -0 into 0.
    return f"{(Decimal(text) + 0).normalize():f}"


def _date(text: str) -> str:
    try:
        if _DATE.fullmatch(text):
            return date.fromisoformat(text).isoformat()
    except ValueError:
        pass
    raise ValidationError("Give a date as year, month and day, such as 2031-05-02.")


def _yes_or_no(given: object) -> str:
    answer = {"true": YES, "yes": YES, "false": NO, "no": NO}.get(str(given).lower())
    if answer is None:
        raise ValidationError("Answer yes or no.")
    return answer


def _text(kind: Kind, given: object) -> str:
    if not isinstance(given, str) or _UNSTORABLE.search(given):
        raise ValidationError("Give ordinary text.")
    text = given.replace("\r\n", "\n")
    if len(text) > LONGEST[kind]:
        raise ValidationError(f"Keep this to {LONGEST[kind]:,} characters.")
    if kind == Kind.TEXT:
        validate_one_line(text)
    elif has_unpaired_control(text):
        raise ValidationError(f"This {UNPAIRED}. Type it again.")
    return text
