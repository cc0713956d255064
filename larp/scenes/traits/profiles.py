"""A character's traits and condition, and the writes that scenes make. Callers check rights."""

import json
from dataclasses import replace
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from larp.base.bidi import isolated
from larp.base.prepared import prepared
from larp.base.refusals import Conflict
from larp.base.tabletop.moves import Moment
from larp.base.tabletop.serialization import from_json, to_json
from larp.campaign.campaigns.feed import EVERYONE, publish
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.succession import follow_status
from larp.scenes.rules.system import Person
from larp.scenes.rules.systems import SYSTEMS
from larp.scenes.topics import TRAITS
from larp.scenes.traits.campaign_time import campaign_time
from larp.scenes.traits.models import Healing, Profile, Ruleset
from larp.scenes.traits.rulesets import Rules


def profile_of(character: Character, key: str) -> Profile:
    """A character's profile in a system: an unsaved one, if they have none yet."""
    profile = next(iter(_with_ruleset(character.pk, key)), None)
    if profile is None:
        profile = Profile(ruleset=Ruleset.objects.get(campaign=character.campaign_id, system=key))
    profile.character = character
    return profile


def person_in(profile: Profile, rules: Rules, now: Moment, who: str | None = None) -> Person[Any]:
    """A profile as the rules take it, healed up to `now` unless a scene holds them."""
    # Time stands still for what was saved at a later time than the clock shows.
    if profile.written_at and profile.written_at > now.at:
        now = replace(now, at=profile.written_at)
    character = profile.character
    person = Person(
        who=who or character.uuid.hex,
        name=isolated(character.name),
        is_npc=character.player_id is None,
        traits=rules.open_traits(profile.traits),
        condition=read_condition(rules.key, profile.condition),
        settings=rules.settings,
        now=now,
    )
    if profile.held_by is None:
        rules.system.heal(person)
    return person


def has_traits(character: Character, key: str) -> bool:
    return any(_stored(character.pk, key).values_list("traits", flat=True))


def held_elsewhere(campaign: Campaign, key: str) -> set[int]:
    """The pks of the characters whom an open scene holds."""
    profiles = Profile.objects.filter(ruleset__campaign=campaign, ruleset__system=key)
    return set(profiles.exclude(held_by=None).values_list("character", flat=True))


def hold(character: Character, key: str, scene_id: UUID) -> Profile:
    profile = profile_of(character, key)
    if profile.held_by not in (None, scene_id):
        raise in_another_scene(profile)
    if profile.held_by is None:
        profile.held_by = scene_id
        save_and_tell(profile)
    return profile


def in_another_scene(profile: Profile) -> Conflict:
    name = SYSTEMS[profile.ruleset.system].name
    message = f"{profile.character} is in another {name} scene, and must leave that first."
    return Conflict("in_scene", message)


def release(character: Character, key: str, scene_id: UUID) -> Profile:
    profile = profile_of(character, key)
    if profile.held_by == scene_id:
        profile.held_by = None
        save_and_tell(profile)
    return profile


def write_condition(viewer: Viewer, character: Character, key: str, condition: object) -> Profile:
    """Save a condition. A confirmed death, or its undoing, reaches the character's status."""
    profile = profile_of(character, key)
    stored = as_stored(condition)
    if stored != profile.condition:
        now = campaign_time(viewer.campaign)
        store_condition(viewer, profile, stored, max(now, profile.written_at or now))
    return profile


def as_stored(condition: object) -> Any:
    """A condition as the database would give it back, so that the two can be compared."""
    return json.loads(json.dumps(to_json(condition)))


def read_condition(key: str, stored: dict[str, Any]) -> Any:
    kind = SYSTEMS[key].condition_type
    return from_json(stored, kind) if stored else kind()


def healing_of(profile: Profile, person: Person[Any]) -> Healing | None:
    """What time has healed between the stored condition and `person`'s, unsaved.

    Save it with any write that starts from `person`, so that a wrong clock can be taken back.
    """
    healed = as_stored(person.condition)
    if not profile.condition or healed == profile.condition:
        return None
    return Healing(profile=profile, before=profile.condition, after=healed, until=person.now.at)


def store_condition(
    viewer: Viewer, profile: Profile, stored: dict[str, Any], written_at: datetime | None
) -> None:
    key = profile.ruleset.system
    was_dead, is_dead = (
        SYSTEMS[key].is_dead(read_condition(key, each)) for each in (profile.condition, stored)
    )
    if is_dead != was_dead:
        _pass_on_death(viewer, profile, is_dead)
    profile.condition, profile.written_at = stored, written_at
    profile.awaits_referee = bool(SYSTEMS[key].awaited(read_condition(key, stored)))
    profile.revision += 1
    save_and_tell(profile)


def save_and_tell(profile: Profile) -> None:
    profile.save()
    publish(profile.character.campaign_id, profile.character.uuid, TRAITS)


def _stored(character_id: int, key: str) -> QuerySet[Profile]:
    return Profile.objects.filter(character=character_id, ruleset__system=key)


@prepared
def _with_ruleset(character_id: int, key: str) -> QuerySet[Profile]:
    return _stored(character_id, key).select_related("ruleset")


def _other_death(profile: Profile) -> Profile | None:
    for other in profile.character.profiles.exclude(pk=profile.pk).select_related("ruleset"):
        key = other.ruleset.system
        if SYSTEMS[key].is_dead(read_condition(key, other.condition)):
            return other
    return None


def _pass_on_death(viewer: Viewer, profile: Profile, is_dead: bool) -> None:
    character = profile.character
    character.refresh_from_db(fields=["status"])
    before = character.status
    if is_dead:
        profile.status_in_life, character.status = before, Character.Status.DEAD
    elif other := _other_death(profile):
        # They stay dead, and undoing that one is to give back the status that they had in life.
        if profile.status_in_life != Character.Status.DEAD:
            other.status_in_life = profile.status_in_life
            other.save(update_fields=["status_in_life"])
    elif before == Character.Status.DEAD:
        character.status = profile.status_in_life or Character.Status.ACTIVE
    if character.status == before:
        return
    character.save(update_fields=["status"])
    follow_status(viewer, character)
    # A status shows beyond the sheet: on the ladder, in challenges and in tournaments.
    publish(character.campaign_id, EVERYONE)
    verb = "Confirmed" if is_dead else "Undid"
    viewer.audit("character.changed", character, f"{verb} the death of {character}")
