from collections.abc import Mapping
from typing import Any
from uuid import UUID

from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.base.validation import assign, name_key, save_valid
from larp.campaign.campaigns.feed import ACCESS, EVERYONE, publish
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import DETAILS, Character, Engagement
from larp.campaign.characters.queries import get_character, is_rival, plays
from larp.campaign.fields.access import require_may_hand_over


@writing()
def create_character(viewer: Viewer, details: Mapping[str, Any]) -> Character:
    viewer.require(Role.STAFF)
    character = Character(campaign=viewer.campaign)
    _save_details(character, details)
    viewer.audit("character.created", character, f"Created {character}")
    return character


@writing()
def update_character(viewer: Viewer, character: Character, changes: Mapping[str, Any]) -> Character:
    """Change only the named details. Players may change their own notes; the rest takes staff."""
    character = get_character(viewer, character.uuid)
    if not (plays(viewer, character) and set(changes) <= {"player_notes"}):
        viewer.require(Role.STAFF)
    # Else a duelist on the staff could shed their own side, or adopt the other, and look.
    changes_hands = changes.get("player", character.player) != character.player
    is_involved = plays(viewer, character) or is_rival(viewer, character)
    if changes_hands and is_involved and character.engagements.exists():
        raise Conflict("own_duel", f"{character} is in a duel of yours. Finish the duel first.")
    if changes_hands:
        require_may_hand_over(viewer, character)
    public = character.name, character.status, character.caster
    _save_details(character, changes)
    # These show beyond the sheet: on the ladder, in challenges and in tournaments.
    if public != (character.name, character.status, character.caster):
        publish(character.campaign_id, EVERYONE)
    if changes_hands:
        publish(character.campaign_id, ACCESS)
    if changes:
        viewer.audit("character.changed", character, f"Changed {', '.join(changes)} of {character}")
    return character


def engage(contest: UUID, first: Character, second: Character) -> None:
    Engagement.objects.get_or_create(contest=contest, character=first, rival=second)
    Engagement.objects.get_or_create(contest=contest, character=second, rival=first)


def disengage(contest: UUID) -> None:
    Engagement.objects.filter(contest=contest).delete()


def _save_details(character: Character, details: Mapping[str, Any]) -> None:
    assign(character, details, DETAILS)
    if character.player and character.player.campaign_id != character.campaign_id:
        raise Invalid.field("player", "There is no such player in this campaign.")
    if character.cabal and character.cabal.campaign_id != character.campaign_id:
        raise Invalid.field("cabal", "There is no such cabal in this campaign.")
    character.name_key = name_key(character.name)
    twins = character.campaign.characters.filter(
        player=character.player, name_key=character.name_key
    )
    if twins.exclude(pk=character.pk).exists():
        owner = f"{character.player} already has a" if character.player else "There is already a"
        raise Invalid.field("name", f"{owner} character called {character.name}.")
    save_valid(character)
