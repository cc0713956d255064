"""Moves made between scenes, such as treatment, and their history."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from larp.base.refusals import Conflict, Forbidden, NotFound
from larp.base.tabletop.display import Chance, Line
from larp.base.tabletop.fields import Values, clean
from larp.base.tabletop.moves import Offer, Play, make, offer_of, offers
from larp.base.tabletop.refusals import dice_for, refusing
from larp.base.tabletop.serialization import from_json, to_json
from larp.base.tabletop.stored_values import require_fresh
from larp.base.transactions import writing
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.notices.services import notify
from larp.scenes.rules.system import Person
from larp.scenes.traits.access import may_correct, referees
from larp.scenes.traits.campaign_time import for_dating
from larp.scenes.traits.models import Care, Profile
from larp.scenes.traits.profiles import as_stored, healing_of, store_condition
from larp.scenes.traits.summaries import Portrait, get_portrait

# The kinds that are no system's own.
UNDO, CLEAR, REWIND = "@undo", "@clear", "@rewind"
CareOffer = Offer[Person[Any]]


def care_offers(viewer: Viewer, portrait: Portrait) -> list[CareOffer]:
    """The moves that `take_care` would let the viewer begin."""
    if portrait.profile.held_by:
        return []
    is_referee, person = referees(viewer, portrait.character), portrait.person
    moves = [move for move in portrait.rules.system.care if is_referee or not move.needs_referee]
    return [_as_asked(viewer, portrait, each) for each in offers(moves, person, person.who)]


def find_offer(viewer: Viewer, portrait: Portrait, kind: str) -> CareOffer:
    """A move's offer, with just the viewer's fields. Raises why they may not make it."""
    return _as_asked(viewer, portrait, _permitted(viewer, portrait, kind, {}))


@refusing()
def _permitted(viewer: Viewer, portrait: Portrait, kind: str, values: Values) -> CareOffer:
    moves, person = portrait.rules.system.care, portrait.person
    for move in moves:
        if move.kind == kind and move.needs_referee:
            _require_referee(viewer, portrait, move.label)
    _require_between_scenes(portrait.profile)
    offer = offer_of(moves, person, person.who, kind)
    for field in offer.fields:
        if field.needs_referee and field.clean(values.get(field.name)) != field.clean(None):
            _require_referee(viewer, portrait, field.label)
    return offer


def _require_referee(viewer: Viewer, portrait: Portrait, label: str) -> None:
    if not referees(viewer, portrait.character):
        message = f"“{label}” takes a referee who does not play {portrait.character}."
        raise Forbidden(message, "needs_referee")


def _as_asked(viewer: Viewer, portrait: Portrait, offer: CareOffer) -> CareOffer:
    if referees(viewer, portrait.character):
        return offer
    return replace(offer, fields=[each for each in offer.fields if not each.needs_referee])


def lapsed_offer(viewer: Viewer, portrait: Portrait, kind: str) -> CareOffer | None:
    """A move that `find_offer` finds illegal now, so that what was typed can be shown again."""
    person = portrait.person
    for move in portrait.rules.system.care:
        if move.kind == kind:
            offer = Offer(move, person.who, move.fields(person, person.who))
            return _as_asked(viewer, portrait, offer)
    return None


@refusing()
def care_chances(viewer: Viewer, portrait: Portrait, kind: str, values: Values) -> list[Chance]:
    offer = _permitted(viewer, portrait, kind, values)
    return list(offer.move.chances(portrait.person, offer.who, clean(offer.fields, values)))


def history_of(portrait: Portrait) -> QuerySet[Care]:
    """The moves made between scenes, newest first."""
    rows = Care.objects.filter(
        profile__character=portrait.character, profile__ruleset=portrait.rules.ruleset
    )
    return rows.select_related("actor", "undoes", "undoing")


def lines_of(care: Care) -> list[Line]:
    return from_json(care.lines, list[Line])


def care_to_undo(viewer: Viewer, portrait: Portrait) -> Care | None:
    profile = portrait.profile
    if profile.held_by or not may_correct(viewer, portrait.character):
        return None
    last = _last_standing(portrait)
    return last if last and last.after == profile.condition else None


@writing()
@refusing()
def take_care(
    viewer: Viewer,
    character: Character,
    key: str,
    kind: str,
    values: Values,
    faces: Sequence[int] = (),
    *,
    typed: bool = False,
    revision: int | None = None,
) -> Care:
    """Make a move. With `typed` it stores nothing and raises DiceNeeded while it lacks a face."""
    portrait = get_portrait(viewer, character, key)
    offer, person = _permitted(viewer, portrait, kind, values), portrait.person
    require_fresh(revision, portrait.profile.revision, f"the traits or harm of {character}")
    healing = healing_of(portrait.profile, person)
    play = Play(dice_for(faces, typed=typed), for_dating(viewer.campaign, person.now))
    used = make(offer, person, values, play)
    care = Care(
        kind=kind,
        label=offer.move.label,
        values=used,
        faces=play.dice.faces,
        is_typed=typed and bool(play.dice.faces),
        lines=[to_json(line) for line in play.lines],
        after=as_stored(person.condition),
    )
    record_care(viewer, portrait, care, person.now.at)
    if healing:
        healing.care = care
        healing.save()
    return care


@writing()
def clear_condition(
    viewer: Viewer, character: Character, key: str, revision: int | None = None
) -> Care:
    """Wipe all that lasts, good and bad, for when the plot overrules the dice."""
    portrait = _get_to_correct(viewer, character, key)
    require_fresh(revision, portrait.profile.revision, f"the traits or harm of {character}")
    if not portrait.profile.condition:
        raise Conflict("nothing_to_clear", f"{character} carries nothing to clear.")
    line = Line(f"{character} starts afresh, with nothing carried over from earlier scenes.")
    care = Care(kind=CLEAR, label="Start afresh", lines=[to_json(line)], after={})
    record_care(viewer, portrait, care, portrait.person.now.at)
    care.healings_ended.add(*portrait.profile.healings.standing())
    return care


@writing()
def undo_care(viewer: Viewer, character: Character, key: str, care_id: UUID) -> Care:
    """Undo the last move that stands, if nothing else has changed the character since."""
    portrait = _get_to_correct(viewer, character, key)
    undone = history_of(portrait).filter(uuid=care_id).first()
    if undone is None:
        raise NotFound("entry")
    if undone != _last_standing(portrait):
        raise Conflict("not_last", "Only the latest entry that still stands can be undone.")
    if undone.after != portrait.profile.condition:
        raise Conflict("changed_since", f"{character} has changed since, so this must stand.")
    care = Care(kind=UNDO, label=f"Undid “{undone}”", undoes=undone, after=undone.before)
    record_care(viewer, portrait, care, undone.before_written_at)
    return care


def record_care(
    viewer: Viewer, portrait: Portrait, care: Care, written_at: datetime | None
) -> None:
    """Save an entry and the condition that it leaves, and tell the player. It checks no rights."""
    profile = portrait.profile
    care.before, care.before_written_at = profile.condition, profile.written_at
    store_condition(viewer, profile, care.after, written_at)
    care.profile, care.actor, care.story_date = profile, viewer.member, viewer.campaign.story_date
    care.save()
    summary = f"{care}, for {portrait.character} in {portrait.rules.name}"
    action = "care.undone" if care.undoes else "care.taken"
    viewer.audit(action, portrait.character, summary)
    notify(viewer, portrait.character, action, _notice(viewer, portrait, care))


def _notice(viewer: Viewer, portrait: Portrait, care: Care) -> str:
    if care.undoes:
        return f"{viewer.member} undid “{care.undoes}” in {portrait.rules.name}."
    told = [
        f"{line.text} ({line.arithmetic})" if line.arithmetic and not care.faces else line.text
        for line in lines_of(care)
    ]
    return " ".join([f"{viewer.member} used “{care}” in {portrait.rules.name}.", *told])


def _last_standing(portrait: Portrait) -> Care | None:
    return history_of(portrait).filter(undoes=None, undoing=None).first()


def _get_to_correct(viewer: Viewer, character: Character, key: str) -> Portrait:
    viewer.require(Role.STAFF)
    portrait = get_portrait(viewer, character, key)
    if not may_correct(viewer, portrait.character):
        raise Forbidden(f"You play {character}, so ask someone else on the staff.", "own_character")
    _require_between_scenes(portrait.profile)
    return portrait


def _require_between_scenes(profile: Profile) -> None:
    if profile.held_by:
        raise Conflict(
            "in_scene", f"{profile.character} is in a scene. This must wait until they leave it."
        )
