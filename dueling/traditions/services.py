"""Staff's writes. A duel freezes its tradition, so none of them reaches one that has started."""

from collections.abc import Mapping
from typing import Any

from dueling import rules
from dueling.rules.fields import FieldError
from dueling.rules.playability import check_playable
from dueling.rules.words import sentence
from dueling.traditions.models import HouseTradition
from dueling.traditions.queries import get_house_tradition
from larp.base.edits import Edit, Seen, require_unchanged
from larp.base.refusals import Invalid
from larp.base.transactions import writing
from larp.base.validation import name_key, save_valid
from larp.campaign.campaigns.feed import EVERYONE, publish
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer


def read_playable(definition: Mapping[str, Any]) -> rules.Tradition:
    """Read a tradition in the judge's format. Raises Invalid, naming the field at fault."""
    try:
        tradition = rules.Tradition.from_json(dict(definition))
        check_playable(tradition)
    except FieldError as error:
        field, _, square = error.field.partition(".")
        cause = f"on {square}, {error.cause}" if square else error.cause
        raise Invalid.field(field or "tradition", f"{sentence(cause)}.") from error
    return tradition


@writing()
def create_tradition(
    viewer: Viewer, definition: Mapping[str, Any], description: str = ""
) -> HouseTradition:
    viewer.require(Role.STAFF)
    row = HouseTradition(campaign=viewer.campaign, description=description)
    _define(row, definition)
    return _save(viewer, row, "Wrote")


@writing()
def update_tradition(
    viewer: Viewer,
    row: HouseTradition,
    changes: Mapping[str, Any] | None = None,
    description: str | None = None,
    is_retired: bool | None = None,
    seen: Seen | None = None,
) -> HouseTradition:
    """Change only what is given. `changes` holds fields of the judge's format.

    `seen` holds what its author saw in those fields, and in the description.
    """
    viewer.require(Role.STAFF)
    row, verb = get_house_tradition(viewer, row.uuid), "Changed"
    wanted = {**(changes or {})} | ({} if description is None else {"description": description})
    stored = row.tradition.to_json() | {"description": row.description}
    require_unchanged(Edit(wanted, seen), stored)
    if changes:
        _define(row, {**row.definition, "name": row.name, **changes})
    if description is not None:
        row.description = description
    if is_retired is not None and is_retired != row.is_retired:
        row.is_retired, verb = is_retired, "Retired" if is_retired else "Brought back"
    elif not changes and description is None:
        return row
    return _save(viewer, row, verb)


def _define(row: HouseTradition, definition: Mapping[str, Any]) -> None:
    row.definition = read_playable(definition).to_json()
    row.name = row.definition.pop("name").strip()
    others = row.campaign.traditions.exclude(pk=row.pk).values_list("name", flat=True)
    if name_key(row.name) in map(name_key, [*rules.TRADITIONS, *others]):
        raise Invalid.field("name", f"There is already a tradition called {row}.")


def _save(viewer: Viewer, row: HouseTradition, verb: str) -> HouseTradition:
    save_valid(row)
    # Open challenges and tournaments show its rules and its base pool.
    publish(viewer.campaign.pk, EVERYONE)
    viewer.audit("tradition.saved", row, f"{verb} the tradition {row}")
    return row
