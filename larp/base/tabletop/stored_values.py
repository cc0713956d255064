"""A game's stored values: opening those from other settings or releases, and revising them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from larp.base.refusals import Conflict
from larp.base.tabletop.fields import Choices, Field, Number, Rows, Text, Values
from larp.base.tabletop.illegal import Illegal


def salvage(fields: Sequence[Field], stored: Values) -> dict[str, Any]:
    """Each field's stored value, or else the nearest that fits, or else its default."""
    return {field.name: _salvage(field, stored.get(field.name)) for field in fields}


def changes_in_words(fields: Sequence[Field], before: Values, after: Values) -> str:
    """For the audit log. Empty if nothing changed."""
    changed = (field for field in fields if after[field.name] != before[field.name])
    return ", ".join(f"{field.label} to {_in_words(after[field.name])}" for field in changed)


def require_fresh(seen: int | None, present: int, what: str) -> None:
    if seen is not None and seen != present:
        raise Conflict(
            "stale", f"Nothing was saved: someone changed {what} meanwhile. Look at them again."
        )


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return " and ".join(map(str, value)) or "none"
    return str(value)


def _salvage(field: Field, value: object) -> Any:
    with suppress(Illegal):
        return field.clean(value)
    with suppress(Illegal):
        return field.clean(_nearest(field, value))
    return field.clean(None)


def _nearest(field: Field, value: object) -> object:
    match field, value:
        case Number(), int(number):
            return max(field.least, min(number - number % field.step, field.most))
        case Text(), str(text):
            return text[: field.longest]
        case Choices(), list(chosen):
            known = [option.value for option in field.options]
            return [each for each in chosen if each in known][: field.most]
        case Rows(), list(rows):
            kept = []
            for row in rows:
                # A row is lost only if it lacks a value that has no default.
                with suppress(Illegal):
                    kept.append(salvage(field.fields, row))
            return kept[: field.most]
    return None
