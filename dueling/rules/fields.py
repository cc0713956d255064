"""Checks on values that come from JSON, with errors that name the field at fault."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import chess

from dueling.rules.words import join, quote

Json = dict[str, Any]
Word = TypeVar("Word", bound=str)

LONGEST_NAME = 200


class FieldError(ValueError):
    """A value is wrong. `field` is its path, such as `white.grimoire.STE.cost`."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(field, cause)
        self.field = field
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.field}: {self.cause}" if self.field else self.cause


@contextmanager
def inside(field: str) -> Iterator[None]:
    """Puts `field` at the head of the path of any `ValueError` raised in the block."""
    try:
        yield
    except FieldError as error:
        path = f"{field}.{error.field}" if error.field else field
        raise FieldError(path, error.cause) from None
    except ValueError as error:
        raise FieldError(field, str(error)) from None


def unexpected(field: str, wanted: str, value: object) -> FieldError:
    return FieldError(field, f"expected {wanted}, found {_show(value)}")


def required(data: Mapping[str, Any], key: str) -> Any:
    if key not in data:
        raise FieldError(key, "this field is missing")
    return data[key]


def read_object(value: object, field: str = "", *, keys: Collection[str] = ()) -> Json:
    """Returns a JSON object. With `keys` it may hold no others, so a misspelt one is noticed."""
    if not isinstance(value, dict) or not all(isinstance(key, str) for key in value):
        raise unexpected(field, "an object", value)
    for key in value:
        if keys and key not in keys:
            raise FieldError(field, f"{quote(key)} is not one of the fields {join(keys)}")
    return value


def read_list(value: object, field: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise unexpected(field, "a list", value)
    return value


def read_text(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise unexpected(field, "text", value)
    return value


def read_name(value: object, field: str) -> str:
    name = read_text(value, field)
    if len(name) > LONGEST_NAME:
        raise FieldError(field, f"a name has at most {LONGEST_NAME} characters")
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise FieldError(field, f"{quote(name)} holds a character that cannot be shown")
    return name


def read_number(value: object, field: str, most: int, least: int = 0) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise unexpected(field, f"a whole number from {least} to {most}", value)
    return value


def read_flag(value: object, field: str) -> bool:
    if not isinstance(value, bool):
        raise unexpected(field, "true or false", value)
    return value


def read_choice(value: object, field: str, choices: Collection[Word]) -> Word:
    for choice in choices:
        if value == choice:
            return choice
    raise unexpected(field, join(map(quote, choices), "or"), value)


def read_color(value: object, field: str) -> chess.Color:
    return read_choice(value, field, ("white", "black")) == "white"


def read_square(value: object, field: str) -> chess.Square:
    if not isinstance(value, str) or value not in chess.SQUARE_NAMES:
        raise unexpected(field, "a square from a1 to h8", value)
    return chess.parse_square(value)


def _show(value: object) -> str:
    match value:
        case None:
            return "null"
        case bool():
            return "true" if value else "false"
        case int() if value.bit_length() > 64:
            return "a huge number"
        case int() | float():
            return str(value)
        case str():
            return quote(value)
        case list() | tuple():
            return "a list"
        case dict():
            return "an object"
    return f"a {type(value).__name__}"
