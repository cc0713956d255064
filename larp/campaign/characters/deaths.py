"""Recording a death or a retirement, with a replacement, and undoing one."""

from collections.abc import Collection, Mapping
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from larp.base.refusals import Conflict, Invalid, NotFound
from larp.base.transactions import writing
from larp.base.validation import save_valid
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters import bequests, succession
from larp.campaign.characters.models import Character, Death
from larp.campaign.characters.queries import get_character, visible_characters
from larp.campaign.characters.roster import edit_character, enrol_character


def visible_deaths(viewer: Viewer) -> QuerySet[Death]:
    return Death.objects.filter(character__in=visible_characters(viewer)).with_names()


def get_death(viewer: Viewer, death_id: UUID) -> Death:
    death = visible_deaths(viewer).filter(uuid=death_id).first()
    if death is None:
        raise NotFound("death or retirement")
    return death


def possible_successors(viewer: Viewer, character: Character) -> QuerySet[Character]:
    """The other active characters of its player."""
    theirs = visible_characters(viewer).filter(player=character.player).exclude(player=None)
    return theirs.filter(status=Character.Status.ACTIVE).exclude(pk=character.pk)


@writing()
def record_death(
    viewer: Viewer,
    character: Character,
    status: str,
    cause: str = "",
    *,
    successor: Character | None = None,
    replacement: Mapping[str, Any] | None = None,
    carry_over: Collection[str] = (),
) -> Death:
    """Take a character out of play. For one who is out already, complete the record.

    Their player goes on as the `successor`, or as a new character with the values in
    `replacement`. That one gets the bequests whose ids are in `carry_over`.
    """
    viewer.require(Role.STAFF)
    character = get_character(viewer, character.uuid)
    if status not in Death.Status.values:
        raise Invalid.field("status", "Choose dead or retired.")
    earlier = character.deaths.standing().first()
    if earlier and earlier.successor and (successor or replacement):
        message = f"Nothing was changed: {earlier.successor} has replaced {character} already."
        raise Conflict("already_replaced", message)
    chosen, places = _chosen(viewer, character, carry_over), succession.places_of(character)
    heir = _heir(viewer, character, successor, replacement)
    if chosen and heir is None:
        raise Invalid.field("carry_over", "Name a replacement, or carry nothing over.")
    if character.status != status:
        character = edit_character(viewer, character, {"status": status})
    # One who was imported as dead has no record yet.
    succession.record_statuses(viewer, [character])
    death = character.deaths.standing().get()
    death.cause = cause or death.cause
    if heir:
        succession.replace(viewer, character, heir)
        death.successor, death.made_successor = heir, successor is None
        receipts = bequests.bequeath(viewer, character, heir, chosen)
        death.passed_on = {"places": places, "bequests": receipts}
    save_valid(death)
    replaced = f", replaced by {heir}" if heir else ""
    viewer.audit("death.recorded", character, f"Recorded {character} as {status}{replaced}")
    return death


@writing()
def undo_death(viewer: Viewer, death: Death) -> Death:
    """It was a mistake: put the character back in play, with what they had passed on.

    A replacement that was made for it is retired.
    """
    viewer.require(Role.STAFF)
    death = get_death(viewer, death.uuid)
    if death.ended_at:
        raise Conflict("not_standing", f"Nothing was changed: {death.character} is back already.")
    character = edit_character(viewer, death.character, {"status": Character.Status.ACTIVE})
    # The two may have been merged since, or have gone to different players.
    if (heir := death.successor) and heir != character:
        bequests.take_back(viewer, character, heir, death.passed_on["bequests"])
        if heir.player == character.player:
            succession.reinstate(viewer, character, heir, death.passed_on["places"])
            if death.made_successor and heir.is_active:
                record_death(viewer, heir, Death.Status.RETIRED, f"{character.name} plays on")
    character.deaths.filter(pk=death.pk).update(is_undone=True)
    viewer.audit("death.undone", character, f"Undid the {death.noun} of {character}")
    return get_death(viewer, death.uuid)


def _chosen(viewer: Viewer, character: Character, ids: Collection[str]) -> list[bequests.Bequest]:
    chosen = [each for each in bequests.bequests_of(viewer, character) if each.id in ids]
    if len(chosen) < len(set(ids)):
        raise Invalid.field("carry_over", f"{character} no longer has all of those. Choose again.")
    return chosen


def _heir(
    viewer: Viewer,
    character: Character,
    successor: Character | None,
    replacement: Mapping[str, Any] | None,
) -> Character | None:
    if successor and replacement:
        raise Invalid.field("successor", "Choose one of theirs or name a new one, but not both.")
    if replacement:
        return enrol_character(viewer, {**replacement, "player": character.player})
    if successor is None:
        return None
    heir = possible_successors(viewer, character).filter(pk=successor.pk).first()
    if heir is None:
        raise Invalid.field("successor", "Choose another active character of the same player.")
    return heir
