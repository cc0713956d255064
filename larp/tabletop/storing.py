"""States are dataclasses in play and JSON in a log."""

from typing import Any, TypeVar

from cattrs.preconf.json import make_converter

T = TypeVar("T")

_converter = make_converter()


def to_json(value: object) -> Any:
    return _converter.unstructure(value)


def from_json(data: object, kind: type[T]) -> T:
    """A field that was added later needs a default, so that what is stored still opens."""
    return _converter.structure(data, kind)
