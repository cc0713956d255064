"""Two people who edit one thing at once never overwrite each other unawares.

An `Edit` says what its author saw in each field. Changes to different fields are both kept, and a
change to a field that has moved on since is refused. `assign` checks this for the fields that it
sets. A service that stores a value in another way calls `require_unchanged` itself, inside
`writing()` and after it has checked rights.
"""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db.models import Model

from larp.base.refusals import Conflict

Seen = Mapping[str, Any]


class Edit(dict[str, Any]):
    """New values by field. `seen` holds the values that their author means to replace."""

    def __init__(self, changes: Mapping[str, Any], seen: Seen | None = None) -> None:
        super().__init__(changes)
        self.seen = dict(seen_by(changes) if seen is None else seen)


class Stale(Conflict):
    """Someone else has changed these fields. It gives no values, which may be secret."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(
            "stale",
            f"Nothing was saved: someone changed {', '.join(names)} meanwhile. Look again.",
            fields={name: ["Someone changed this meanwhile."] for name in names},
        )


def seen_by(changes: Mapping[str, Any]) -> Seen:
    """What the author of the changes saw. A plain mapping says nothing, so replaces anything."""
    return changes.seen if isinstance(changes, Edit) else {}


def require_unchanged(changes: Mapping[str, Any], stored: Mapping[str, Any]) -> None:
    """Raise Stale if a change would replace one of the `stored` values that its author missed."""
    seen = seen_by(changes)
    clashes = [
        name
        for name, value in stored.items()
        if name in changes and name in seen
        if not alike(value, seen[name]) and not alike(value, changes[name])
    ]
    if clashes:
        raise Stale(clashes)


def alike(first: object, second: object) -> bool:
    """Whether two values are the same, however a browser or a script has spelt them."""
    return _plain(first) == _plain(second)


def _plain(value: object) -> object:
    if isinstance(value, Model):
        # As forms and the API name it.
        return _plain(getattr(value, "reference", None) or getattr(value, "uuid", value.pk))
    if isinstance(value, Mapping):
        return {name: _plain(each) for name, each in value.items()} or None
    if isinstance(value, list | tuple):
        # Ticked choices come in any order. Rows, such as a skill's ranks, keep theirs.
        is_rows = any(isinstance(each, Mapping) for each in value)
        return ([*map(_plain, value)] if is_rows else sorted(map(_plain, value), key=repr)) or None
    if isinstance(value, str | UUID):
        return str(value).strip().splitlines() or None
    return value
