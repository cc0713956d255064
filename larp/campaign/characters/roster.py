"""A character as staff think of one: details, a player who may be new, bones and full mana."""

from collections.abc import Mapping
from typing import Any

from larp.base.bulk import K, by_row
from larp.base.edits import Edit, require_unchanged, seen_by
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters import services as characters
from larp.campaign.characters.casters import NUMBERS, caster_with, check_numbers, numbers_used_by
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character
from larp.campaign.characters.succession import pass_on
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import balances_of
from larp.campaign.ledger.models import BONES, FULL_MANA
from larp.campaign.ledger.pools import give_starting_amounts
from larp.campaign.ledger.services import set_total
from larp.campaign.notices.services import notify
from larp.campaign.people.members import add_member

MOST_BONES_OR_MANA = 999
_POOL_FIELDS = {"bones": BONES, "full_mana": FULL_MANA}


@writing()
def enrol_character(viewer: Viewer, values: Mapping[str, Any]) -> Character:
    """Add a character. With no `caster` the numbers decide it, and they may follow later."""
    numbers = {name: values.get(name) for name in NUMBERS}
    caster = values.get("caster") or caster_with(numbers)
    character = characters.create_character(viewer, _details(viewer, values) | {"caster": caster})
    if values.keys() & {"caster", *NUMBERS}:
        check_numbers(viewer.campaign, caster, numbers)
    give_starting_amounts(viewer, character)
    _set_pools(viewer, character, values, "Starting amount")
    if character.player and not values.get("new_player") and character.is_active:
        pass_on(viewer, character.player, character)
    return character


@writing()
def edit_character(viewer: Viewer, character: Character, changes: Mapping[str, Any]) -> Character:
    """Change a character. One who stops casting keeps their numbers, in case they return."""
    if set(changes) - {"player_notes"}:
        viewer.require(Role.STAFF)
    before = get_character(viewer, character.uuid)
    character = characters.update_character(viewer, character, _details(viewer, changes))
    if changes.keys() & {"caster", *NUMBERS}:
        stored = _numbers_of(character)
        require_unchanged(changes, stored)
        gained = set(numbers_used_by(character.caster)) - set(numbers_used_by(before.caster))
        numbers = {name: None for name in gained if not stored[name] and name not in changes} | {
            name: changes[name]
            for name in NUMBERS
            if changes.get(name, stored[name]) != stored[name]
        }
        check_numbers(viewer.campaign, character.caster, numbers)
    _set_pools(viewer, character, changes, "Changed on the sheet")
    if character.status != before.status:
        news = f"{viewer.member} marked {character} as {character.status}."
        notify(viewer, character, "character.changed", news)
    is_newcomer = character.player != before.player and character.is_active
    if character.player and (is_newcomer or character.status != before.status):
        pass_on(viewer, character.player, character if is_newcomer else None)
    return character


def _numbers_of(character: Character) -> dict[str, int]:
    balances = balances_of(character, current_day(character.campaign))
    return {field: balances[pool].total for field, pool in _POOL_FIELDS.items()}


def _details(viewer: Viewer, values: Mapping[str, Any]) -> Edit:
    details = {name: value for name, value in values.items() if name not in _POOL_FIELDS}
    is_namesake = details.pop("is_namesake", False)
    if new_player := details.pop("new_player", ""):
        if details.get("player"):
            raise Invalid.field(
                "new_player",
                "Choose a player or name a new one, but not both. "
                "To rename a player, open their own page.",
            )
        try:
            details["player"] = add_member(viewer, new_player, is_namesake=is_namesake)
        except Invalid as refusal:
            raise Invalid({"new_player": refusal.fields["name"]}) from refusal
    return Edit(details, seen_by(values))


def _set_pools(
    viewer: Viewer, character: Character, values: Mapping[str, Any], reason: str
) -> None:
    for field, pool in _POOL_FIELDS.items():
        if field in values:
            if not 0 <= (values[field] or 0) <= MOST_BONES_OR_MANA:
                raise Invalid.field(field, f"Choose from 0 to {MOST_BONES_OR_MANA}.")
            try:
                set_total(viewer, character, pool, values[field] or 0, reason)
            except Conflict as refusal:
                raise Invalid.field(field, refusal.message) from refusal


@writing()
def enrol_characters(
    viewer: Viewer, rows: Mapping[K, Mapping[str, Any]], *, reason: str = "Starting amount"
) -> dict[K, Character]:
    viewer.require(Role.STAFF)

    def enrol(values: Mapping[str, Any]) -> Character:
        character = enrol_character(viewer, {k: v for k, v in values.items() if k != "totals"})
        for pool, total in values.get("totals", {}).items():
            set_total(viewer, character, pool, total, reason)
        return character

    return by_row(rows, enrol)


@writing()
def edit_characters(
    viewer: Viewer, rows: Mapping[K, tuple[Character, Mapping[str, Any]]]
) -> dict[K, Character]:
    return by_row(rows, lambda row: edit_character(viewer, *row))
