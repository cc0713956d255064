"""JSON from a stranger, with a plain cause for whatever is wrong with it."""

import json

from dueling.rules.words import quote


class UnreadableError(Exception):
    """The file cannot be judged, for the reason given."""


def read_value(text: str, start: int) -> tuple[object, int]:
    """Returns the value at `start`, and where it ends."""
    try:
        return json.JSONDecoder(object_pairs_hook=_without_repeats).raw_decode(text, start)
    except json.JSONDecodeError as error:
        fault = error.msg.removesuffix(" at")
        cause = f"this is not JSON ({fault} at line {error.lineno}, column {error.colno})"
    except RecursionError:
        cause = "the record is nested too deeply"
    except ValueError:
        cause = "the record holds a number too long to read"
    raise UnreadableError(cause)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Refuses a repeated key, of which `json` would silently keep the last."""
    entries: dict[str, object] = {}
    for key, value in pairs:
        if key in entries:
            raise UnreadableError(f"the key {quote(key)} appears twice in one object")
        entries[key] = value
    return entries
