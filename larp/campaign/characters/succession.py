"""What passes to a player's next character when one dies or retires: the check-in, and BGAs."""

from collections import Counter

from django.db.models import Q

from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.desk.successions import active_characters_of, follow_player
from larp.campaign.downtime.models import Slot
from larp.campaign.downtime.slots import last_event, recent_slots
from larp.campaign.notices.services import notify


def pass_on(viewer: Viewer, member: Member, newcomer: Character | None = None) -> None:
    """Move a player on to their next character, in the write that added one or changed a status."""
    follow_player(viewer, member, newcomer)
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
