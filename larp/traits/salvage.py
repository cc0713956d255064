"""Opens values that were stored under other settings, or by an earlier release."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from larp.tabletop.fields import Choices, Field, Number, Rows, Text, Values
from larp.tabletop.illegal import Illegal


def salvage(fields: Sequence[Field], stored: Values) -> dict[str, Any]:
    """Each field's stored value, or else the nearest that fits, or else its default."""
    return {field.name: _salvage(field, stored.get(field.name)) for field in fields}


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
