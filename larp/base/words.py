"""Small pieces of a story's grammar."""

from collections.abc import Iterable

from larp.base.bidi import isolated


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(names: Iterable[str]) -> str:
    *rest, last = list(names) or [""]
    return f"{', '.join(rest)} and {last}" if rest else last


def sentence(opening: str, description: str = "") -> str:
    """A sentence that ends with what a person typed, if anything."""
    text = f"{opening}: {description}" if description else opening
    return text if text[-1] in ".!?…" else f"{text}."


def quoted(name: str) -> str:
    return f"“{isolated(name)}”"
