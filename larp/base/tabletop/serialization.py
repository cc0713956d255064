"""States are dataclasses in play and JSON in a log."""

from dataclasses import fields, is_dataclass, replace
from datetime import datetime
from typing import Any, TypeVar

from cattrs.preconf.json import make_converter

T = TypeVar("T")

_converter = make_converter()


def to_json(value: object) -> Any:
    return _converter.unstructure(value)


def from_json(data: object, kind: type[T]) -> T:
    """Build a `kind` from JSON. A field added later needs a default, so old data still opens."""
    return _converter.structure(data, kind)


def no_later_than(value: Any, at: datetime) -> Any:
    """A copy of a state in which every time after `at` is `at`."""
    if isinstance(value, datetime):
        return min(value, at)
    if isinstance(value, list):
        return [no_later_than(each, at) for each in value]
    if isinstance(value, dict):
        return {key: no_later_than(each, at) for key, each in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        parts = {each.name: no_later_than(getattr(value, each.name), at) for each in fields(value)}
        return replace(value, **parts)
    return value
