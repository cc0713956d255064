"""Small templates that are drawn once for each content, since most of a page seldom changes.

A fragment sees only the plain values that it is given, and is kept under all of them. So it can
never be stale, nor show one viewer what was drawn for another.
"""

from collections.abc import Hashable
from dataclasses import fields, is_dataclass
from functools import lru_cache
from types import NoneType
from uuid import UUID

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

# A model is equal to its older self, and markup to the same characters as text.
_PLAIN = {str, int, float, bool, NoneType, UUID}


@lru_cache(maxsize=4096, typed=True)
def draw_fragment(template: str, **values: Hashable) -> SafeString:
    """Render a template. Raises TypeError unless the values are plain.

    Tuples and frozen dataclasses of plain values are plain too.
    """
    _require_plain(tuple(values.values()))
    return render_to_string(template, values)


def _require_plain(value: object) -> None:
    if isinstance(value, tuple):
        for each in value:
            _require_plain(each)
    elif is_dataclass(value):
        _require_plain(tuple(getattr(value, each.name) for each in fields(value)))
    elif type(value) not in _PLAIN:
        raise TypeError(f"A fragment cannot be kept under a {type(value).__name__}.")
