"""The records in a file, whether JSON or PGN-style text. Faults raise `UnreadableError`."""

import re
from collections.abc import Iterator

from dueling.rules.record_text import read_texts, skip_gap
from dueling.rules.strict_json import UnreadableError, read_value
from dueling.rules.words import quote
from larp.base import text_files

# No JSON list starts with a word and a space.
_STARTS_WITH_TAG = re.compile(r"\[ *+[A-Za-z]\w*+\s++[^\s,\]]")


def decode(data: bytes) -> str:
    try:
        # A record has too few words to tell code pages apart.
        return text_files.decode(data, ["cp1252"])[0]
    except text_files.NotTextError as error:
        raise UnreadableError(f"{error}; save it as UTF-8") from None


def read_records(text: str) -> Iterator[tuple[int, object]]:
    """Yields each record's JSON, not yet checked, with the line on which it starts."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    line, counted, start = 1, 0, skip_gap(text, 0)
    if start == len(text):
        raise UnreadableError("it holds no record")
    if _STARTS_WITH_TAG.match(text, start):
        yield from read_texts(text)
        return
    while start < len(text):
        line, counted = line + text.count("\n", counted, start), start
        if text[start] not in "{[":
            found = quote(text[start : start + 100].partition("\n")[0])
            raise UnreadableError(
                f"line {line}: this is not a duel record. It begins with {found}, "
                'but a record begins with { or with a tag such as [Tradition "arcane"]'
            )
        try:
            record, end = read_value(text, start)
        except UnreadableError as error:
            raise UnreadableError(f"line {line}: {error}") from None
        yield line, record
        start = skip_gap(text, end)
