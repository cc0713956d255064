"""From what a form sent to JSON values. It never refuses: the rules do, and say why."""

import re
from collections.abc import Sequence
from typing import Any

from django.http import QueryDict

from larp.base.tabletop.fields import Choices, Field, Flag, Number, Option, Rows, Spread


def read(fields: Sequence[Field], data: QueryDict, prefix: str) -> dict[str, Any]:
    """The values that a form sent. A field that it lacked is left out, to take its default."""
    held = (field for field in fields if prefix + field.name in data)
    return {field.name: _read(field, data, prefix + field.name) for field in held}


def whole_number(text: str) -> int | str:
    """The text as an integer, or else as it was typed, to be shown again."""
    digits = text.strip().replace("\N{MINUS SIGN}", "-")
    return int(digits) if re.fullmatch(r"[-+]?[0-9]{1,15}", digits) else text


def share_name(name: str, option: Option) -> str:
    return f"{name}:{option.value}"


def _read(field: Field, data: QueryDict, name: str) -> Any:
    # Fields that may send nothing have an empty hidden input, to say that they were asked.
    text = data.get(name, "")
    match field:
        case Number():
            return whole_number(text)
        case Flag():
            return bool(text)
        case Choices():
            return [value for value in data.getlist(name) if value]
        case Spread():
            typed = {each.value: data.get(share_name(name, each)) for each in field.options}
            counts = {value: whole_number(count or "0") for value, count in typed.items()}
            return {value: count for value, count in counts.items() if count != 0}
        case Rows():
            kept = (key for key in data if re.fullmatch(rf"{re.escape(name)}:\w+", key))
            return [read(field.fields, data, f"{key}:") for key in kept]
        case _:
            return text
