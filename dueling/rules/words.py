"""Small pieces of English that messages share."""

from collections.abc import Iterable

import chess

LONGEST_QUOTE = 40


def side_name(color: chess.Color) -> str:
    return "White" if color else "Black"


def join(words: Iterable[str], conjunction: str = "and") -> str:
    """Returns "a", "a and b" or "a, b and c"."""
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def sentence(text: str) -> str:
    """Raises the first letter and, unlike `str.capitalize`, leaves the rest alone."""
    return text[:1].upper() + text[1:]


def printable(text: str) -> str:
    """Writes control characters, lone surrogates and other invisible characters as escapes."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quote(text: str) -> str:
    """Quotes text that a stranger typed, short and safe enough for any message."""
    ellipsis = "..." if len(text) > LONGEST_QUOTE else ""
    return f'"{printable(text[:LONGEST_QUOTE])}{ellipsis}"'
