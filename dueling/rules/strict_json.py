"""JSON from a stranger, with a plain cause for whatever is wrong with it."""

import json

from dueling.rules.record import LONGEST_RECORD, TOO_LONG
from dueling.rules.words import quote

_FIRST_STRETCH = 16_000
# A fault this near the end of a stretch may be a word or an escape that the stretch cut in two.
_LONGEST_WORD = 16


class UnreadableError(Exception):
    """The file cannot be judged, for the reason given."""


def read_value(text: str, start: int) -> tuple[object, int]:
    """Returns the value at `start`, and where it ends. It reads no more than a record may hold."""
    try:
        return _decode(text, start)
    except json.JSONDecodeError as error:
        fault = error.msg.removesuffix(" at")
        cause = f"this is not JSON ({fault} at line {error.lineno}, column {error.colno})"
    except RecursionError:
        cause = "the record is nested too deeply"
    except ValueError:
        cause = "the record holds a number too long to read"
    raise UnreadableError(cause)


def _decode(text: str, start: int) -> tuple[object, int]:
    """Tries ever longer stretches, since `json` cannot be told where to stop."""
    decoder, size = json.JSONDecoder(object_pairs_hook=_without_repeats), _FIRST_STRETCH
    while True:
        stretch = text[start : start + size]
        try:
            value, end = decoder.raw_decode(stretch)
        except json.JSONDecodeError as error:
            ran_out = error.pos > size - _LONGEST_WORD or error.msg.startswith("Unterminated")
            if not ran_out or start + size >= len(text):
                raise json.JSONDecodeError(error.msg, text, start + error.pos) from None
            if size == LONGEST_RECORD:
                raise UnreadableError(TOO_LONG) from None
            size = min(size * 16, LONGEST_RECORD)
        else:
            return value, start + end


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Refuses a repeated key, of which `json` would silently keep the last."""
    entries: dict[str, object] = {}
    for key, value in pairs:
        if key in entries:
            raise UnreadableError(f"the key {quote(key)} appears twice in one object")
        entries[key] = value
    return entries
