"""What follows a change of status, however it was made.

It is put on record, and the player's places pass to their next character: the check-in,
registrations, and unused BGAs.
"""

from collections import Counter
from collections.abc import Collection
from typing import TypedDict

from django.db.models import Q
from django.utils import timezone

from larp.base.bulk import save_all
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character, Death
from larp.campaign.desk.successions import active_characters_of, follow_player, give_back_check_in
from larp.campaign.downtime.models import Slot
from larp.campaign.downtime.slots import last_event, recent_slots
from larp.campaign.notices.services import notify
from larp.campaign.registrations.arrivals import pass_on_registrations


class Places(TypedDict):
    """The pks of what a character held when it was replaced."""

    slots: list[int]
    registrations: list[int]


def record_statuses(viewer: Viewer, characters: Collection[Character]) -> None:
    """Leave one standing `Death` for each of these who is out of play, and none for the rest."""
    if not characters:
        return
    out = {each.pk: each for each in characters if not each.is_active}
    deaths = list(Death.objects.standing().filter(character__in=characters))
    for death in deaths:
        if character := out.pop(death.character_id, None):
            death.status = character.status
        else:
            death.ended_at = timezone.now()
    deaths += [
        Death(character=each, status=each.status, recorded_by=viewer.member)
        for each in out.values()
    ]
    save_all(deaths, ["status", "ended_at"])


def follow_status(viewer: Viewer, character: Character) -> None:
    """Record one character's status and pass on its places, in the write that changed it."""
    record_statuses(viewer, [character])
    if character.player:
        pass_on(viewer, character.player)


def places_of(character: Character) -> Places:
    return Places(
        slots=list(character.slots.filter(bga=None).values_list("pk", flat=True)),
        registrations=list(character.registrations.values_list("pk", flat=True)),
    )


def replace(viewer: Viewer, character: Character, successor: Character) -> None:
    """Pass a character's places to the one that staff chose, with any BGAs that they granted."""
    if character.player:
        pass_on(viewer, character.player, successor)
        character.slots.filter(bga=None).update(character=successor)


def reinstate(viewer: Viewer, character: Character, successor: Character, places: Places) -> None:
    """Undo `replace`, once the character is active again."""
    if character.player:
        give_back_check_in(viewer, character, successor)
        successor.slots.filter(pk__in=places["slots"], bga=None).update(character=character)
        successor.registrations.filter(pk__in=places["registrations"]).update(character=character)
        pass_on_bgas(viewer, character.player)


def pass_on(viewer: Viewer, member: Member, newcomer: Character | None = None) -> None:
    """Move a player on to their next character, in the write that added one or changed a status."""
    follow_player(viewer, member, newcomer)
    if newcomer:
        pass_on_registrations(member, newcomer)
    pass_on_bgas(viewer, member, newcomer)


def pass_on_bgas(viewer: Viewer, member: Member, newcomer: Character | None = None) -> None:
    """Give the unused BGAs that their check-ins earned to the character that they go on with.

    That is the one whom they last played there, if it is active. Otherwise it is the `newcomer`
    or their newest, unless another has begun to use them.
    """
    campaign, active = viewer.campaign, active_characters_of(member)
    usable = recent_slots(last_event(campaign)) | Q(closes_on__gte=campaign.today)
    earned = Slot.objects.filter(usable, earned_by=member, character__player=member)
    slots = list(earned.select_related("character")) if active else []
    played = {each.event_id: each.character for each in member.attendances.all()} if slots else {}
    begun = {(slot.event_id, slot.character) for slot in slots if slot.is_used}
    moved: Counter[tuple[Character, Character]] = Counter()
    for slot in slots:
        holder = heir = slot.character
        if slot.event_id and (last_played := played.get(slot.event_id)) in active:
            heir = last_played or heir
        elif not holder.is_active or (newcomer and (slot.event_id, holder) not in begun):
            heir = newcomer or active[0]
        if heir != holder and not slot.is_used:
            slot.character = heir
            slot.save(update_fields=["character"])
            moved[holder, heir] += 1
    for (holder, heir), count in moved.items():
        news = f"{heir} takes over {campaign.count_bgas(count)} from {holder}"
        viewer.audit("bga.passed_on", heir, news)
        notify(viewer, heir, "bga.passed_on", f"{news}.")
