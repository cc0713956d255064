"""How the values of a catalogue's columns are written in a cell, and read back."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Choices

from larp.base.names import plain_name
from larp.base.tables import Cell, parse_whole_number, quote

_YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "true", "x", "1"), True),
    **dict.fromkeys(("no", "n", "false", "0"), False),
}


@dataclass(frozen=True)
class CatalogueColumn:
    """One column. `read` raises ValueError, with a sentence."""

    # What it sets.
    name: str
    heading: str
    # For the import's page.
    holds: str
    read: Callable[[str], Any] = str
    write: Callable[[Any], Cell] = str
    aliases: Sequence[str] = ()
    # Whether an empty cell empties it. Otherwise that changes nothing.
    may_be_empty: bool = False


def words(name: str, heading: str, holds: str, *aliases: str) -> CatalogueColumn:
    return CatalogueColumn(name, heading, holds, aliases=aliases, may_be_empty=True)


def line(name: str, heading: str, holds: str, *aliases: str) -> CatalogueColumn:
    return CatalogueColumn(name, heading, holds, on_one_line, aliases=aliases, may_be_empty=True)


def on_one_line(text: str) -> str:
    """People break a long cell by hand, to keep its column narrow."""
    return re.sub(r" ?[\t\n][\t\n ]*", " ", text)


def number(name: str, heading: str, holds: str, *aliases: str) -> CatalogueColumn:
    return CatalogueColumn(name, heading, holds, parse_whole_number, int, aliases)


def yes_or_no(name: str, heading: str, holds: str, *aliases: str) -> CatalogueColumn:
    def write(value: bool) -> str:
        return "yes" if value else "no"

    return CatalogueColumn(name, heading, f"yes or no. {holds}", read_yes_or_no, write, aliases)


def one_of(name: str, heading: str, choices: type[Choices], *aliases: str) -> CatalogueColumn:
    """It is written as its value, and read as that or as its label on the pages."""
    spelt = [str(each).replace("_", " ") for each in choices.values]
    known = {plain_name(str(x)): each.value for each in choices for x in (each.value, each.label)}

    def read(text: str) -> str:
        if plain_name(text) not in known:
            raise ValueError(f"{quote(text)} is not one of: {', '.join(spelt)}.")
        return str(known[plain_name(text)])

    holds = f"One of: {', '.join(spelt)}."
    return CatalogueColumn(name, heading, holds, read, lambda x: x.replace("_", " "), aliases)


def read_yes_or_no(text: str) -> bool:
    if plain_name(text) not in _YES_OR_NO:
        raise ValueError(f"{quote(text)} is neither yes nor no.")
    return _YES_OR_NO[plain_name(text)]


def write_names(names: Sequence[str]) -> str:
    """A list that `read_names` reads back, whatever marks its names have."""
    if any(";" in name for name in names):
        return "\n".join(names)
    return "; ".join(names) + (";" if len(names) == 1 and "," in names[0] else "")


def read_names(text: str) -> list[str]:
    """Names on lines of their own, or else between semicolons, or else between commas."""
    separator = next((mark for mark in "\n;" if mark in text), ",")
    return [name for part in text.split(separator) if (name := part.strip())]
