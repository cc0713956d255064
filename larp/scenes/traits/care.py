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
from larp.scenes.traits.summaries import TraitSummary, get_trait_summary

# The kinds that are no system's own.
UNDO, CLEAR, REWIND = "@undo", "@clear", "@rewind"
CareOffer = Offer[Person[Any]]


def care_offers(viewer: Viewer, trait_summary: TraitSummary) -> list[CareOffer]:
    """The moves that `take_care` would let the viewer begin."""
    if trait_summary.profile.held_by:
        return []
    is_referee, person = referees(viewer, trait_summary.character), trait_summary.person
    moves = [
        move for move in trait_summary.rules.system.care if is_referee or not move.needs_referee
    ]
    return [_as_asked(viewer, trait_summary, each) for each in offers(moves, person, person.who)]


def find_offer(viewer: Viewer, trait_summary: TraitSummary, kind: str) -> CareOffer:
    """A move's offer, with just the viewer's fields. Raises why they may not make it."""
    return _as_asked(viewer, trait_summary, _permitted(viewer, trait_summary, kind, {}))


@refusing()
def _permitted(viewer: Viewer, trait_summary: TraitSummary, kind: str, values: Values) -> CareOffer:
    moves, person = trait_summary.rules.system.care, trait_summary.person
    for move in moves:
        if move.kind == kind and move.needs_referee:
            _require_referee(viewer, trait_summary, move.label)
    _require_between_scenes(trait_summary.profile)
    offer = offer_of(moves, person, person.who, kind)
    for field in offer.fields:
        if field.needs_referee and field.clean(values.get(field.name)) != field.clean(None):
            _require_referee(viewer, trait_summary, field.label)
    return offer


def _require_referee(viewer: Viewer, trait_summary: TraitSummary, label: str) -> None:
    if not referees(viewer, trait_summary.character):
        message = f"“{label}” takes a referee who does not play {trait_summary.character}."
        raise Forbidden(message, "needs_referee")


def _as_asked(viewer: Viewer, trait_summary: TraitSummary, offer: CareOffer) -> CareOffer:
    if referees(viewer, trait_summary.character):
        return offer
    return replace(offer, fields=[each for each in offer.fields if not each.needs_referee])


def lapsed_offer(viewer: Viewer, trait_summary: TraitSummary, kind: str) -> CareOffer | None:
    """A move that `find_offer` finds illegal now, so that what was typed can be shown again."""
    person = trait_summary.person
    for move in trait_summary.rules.system.care:
        if move.kind == kind:
            offer = Offer(move, person.who, move.fields(person, person.who))
            return _as_asked(viewer, trait_summary, offer)
    return None


@refusing()
def care_chances(
    viewer: Viewer, trait_summary: TraitSummary, kind: str, values: Values
) -> list[Chance]:
    offer = _permitted(viewer, trait_summary, kind, values)
    return list(offer.move.chances(trait_summary.person, offer.who, clean(offer.fields, values)))


def history_of(trait_summary: TraitSummary) -> QuerySet[Care]:
    """The moves made between scenes, newest first."""
    rows = Care.objects.filter(
        profile__character=trait_summary.character, profile__ruleset=trait_summary.rules.ruleset
    )
    return rows.select_related("actor", "undoes", "undoing")


def lines_of(care: Care) -> list[Line]:
    return from_json(care.lines, list[Line])


def care_to_undo(viewer: Viewer, trait_summary: TraitSummary) -> Care | None:
    profile = trait_summary.profile
    if profile.held_by or not may_correct(viewer, trait_summary.character):
        return None
    last = _last_standing(trait_summary)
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
    trait_summary = get_trait_summary(viewer, character, key)
    offer, person = _permitted(viewer, trait_summary, kind, values), trait_summary.person
    require_fresh(revision, trait_summary.profile.revision, f"the traits or harm of {character}")
    healing = healing_of(trait_summary.profile, person)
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
    record_care(viewer, trait_summary, care, person.now.at)
    if healing:
        healing.care = care
        healing.save()
    return care


@writing()
def clear_condition(
    viewer: Viewer, character: Character, key: str, revision: int | None = None
) -> Care:
    """Wipe all that lasts, good and bad, for when the plot overrules the dice."""
    trait_summary = _get_to_correct(viewer, character, key)
    require_fresh(revision, trait_summary.profile.revision, f"the traits or harm of {character}")
    if not trait_summary.profile.condition:
        raise Conflict("nothing_to_clear", f"{character} carries nothing to clear.")
    line = Line(f"{character} starts afresh, with nothing carried over from earlier scenes.")
    care = Care(kind=CLEAR, label="Start afresh", lines=[to_json(line)], after={})
    record_care(viewer, trait_summary, care, trait_summary.person.now.at)
    care.healings_ended.add(*trait_summary.profile.healings.standing())
    return care


@writing()
def undo_care(viewer: Viewer, character: Character, key: str, care_id: UUID) -> Care:
    """Undo the last move that stands, if nothing else has changed the character since."""
    trait_summary = _get_to_correct(viewer, character, key)
    undone = history_of(trait_summary).filter(uuid=care_id).first()
    if undone is None:
        raise NotFound("entry")
    if undone != _last_standing(trait_summary):
        raise Conflict("not_last", "Only the latest entry that still stands can be undone.")
    if undone.after != trait_summary.profile.condition:
        raise Conflict("changed_since", f"{character} has changed since, so this must stand.")
    care = Care(kind=UNDO, label=f"Undid “{undone}”", undoes=undone, after=undone.before)
    record_care(viewer, trait_summary, care, undone.before_written_at)
    return care


def record_care(
    viewer: Viewer, trait_summary: TraitSummary, care: Care, written_at: datetime | None
) -> None:
    """Save an entry and the condition that it leaves, and tell the player. It checks no rights."""
    profile = trait_summary.profile
    care.before, care.before_written_at = profile.condition, profile.written_at
    store_condition(viewer, profile, care.after, written_at)
    care.profile, care.actor, care.story_date = profile, viewer.member, viewer.campaign.story_date
    care.save()
    summary = f"{care}, for {trait_summary.character} in {trait_summary.rules.name}"
    action = "care.undone" if care.undoes else "care.taken"
    viewer.audit(action, trait_summary.character, summary)
    notify(viewer, trait_summary.character, action, _notice(viewer, trait_summary, care))


def _notice(viewer: Viewer, trait_summary: TraitSummary, care: Care) -> str:
    if care.undoes:
        return f"{viewer.member} undid “{care.undoes}” in {trait_summary.rules.name}."
    told = [
        f"{line.text} ({line.arithmetic})" if line.arithmetic and not care.faces else line.text
        for line in lines_of(care)
    ]
    return " ".join([f"{viewer.member} used “{care}” in {trait_summary.rules.name}.", *told])


def _last_standing(trait_summary: TraitSummary) -> Care | None:
    return history_of(trait_summary).filter(undoes=None, undoing=None).first()


def _get_to_correct(viewer: Viewer, character: Character, key: str) -> TraitSummary:
    viewer.require(Role.STAFF)
    trait_summary = get_trait_summary(viewer, character, key)
    if not may_correct(viewer, trait_summary.character):
        raise Forbidden(f"You play {character}, so ask someone else on the staff.", "own_character")
    _require_between_scenes(trait_summary.profile)
    return trait_summary


def _require_between_scenes(profile: Profile) -> None:
    if profile.held_by:
        raise Conflict(
            "in_scene", f"{profile.character} is in a scene. This must wait until they leave it."
        )
