"""A character as staff think of one: details, a player who may be new, bones and full mana."""

from collections.abc import Mapping
from typing import Any

from larp.campaigns.days import current_day
from larp.campaigns.members import add_member
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.characters import services as characters
from larp.characters.models import Character
from larp.core.edits import Edit, require_unchanged, seen_by
from larp.core.refusals import Conflict, Invalid
from larp.core.transactions import writing
from larp.ledger.balances import balances_of
from larp.ledger.models import BONES, FULL_MANA
from larp.ledger.pools import give_starting_amounts
from larp.ledger.services import set_total

MOST_BONES_OR_MANA = 999
_POOL_FIELDS = {"bones": BONES, "full_mana": FULL_MANA}


@writing()
def enrol_character(viewer: Viewer, values: Mapping[str, Any]) -> Character:
    character = characters.create_character(viewer, _details(viewer, values))
    give_starting_amounts(viewer, character)
    _set_pools(viewer, character, values, "Starting amount")
    return character


@writing()
def edit_character(viewer: Viewer, character: Character, changes: Mapping[str, Any]) -> Character:
    if set(changes) - {"player_notes"}:
        viewer.require(Role.STAFF)
    character = characters.update_character(viewer, character, _details(viewer, changes))
    if changes.keys() & _POOL_FIELDS.keys():
        require_unchanged(changes, _numbers_of(character))
    _set_pools(viewer, character, changes, "Changed on the sheet")
    return character


def _numbers_of(character: Character) -> dict[str, int]:
    balances = balances_of(character, current_day(character.campaign))
    return {field: balances[pool].total for field, pool in _POOL_FIELDS.items()}


def _details(viewer: Viewer, values: Mapping[str, Any]) -> Edit:
    details = {name: value for name, value in values.items() if name not in _POOL_FIELDS}
    if new_player := details.pop("new_player", ""):
        if details.get("player"):
            raise Invalid.field(
                "new_player",
                "Choose a player or name a new one, but not both. "
                "To rename a player, open More, “Staff and players”.",
            )
        try:
            details["player"] = add_member(viewer, new_player)
        except Invalid as refusal:
            raise Invalid({"new_player": refusal.fields["name"]}) from refusal
    return Edit(details, seen_by(values))


def _set_pools(
    viewer: Viewer, character: Character, values: Mapping[str, Any], reason: str
) -> None:
    for field, pool in _POOL_FIELDS.items():
        if field in values:
            try:
                set_total(viewer, character, pool, values[field] or 0, reason)
            except Conflict as refusal:
                raise Invalid.field(field, refusal.message) from refusal
