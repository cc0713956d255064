"""Granting slots, moving their deadlines, and choosing which one a BGA takes."""

from collections.abc import Collection
from datetime import date, timedelta

from django.db.models import Count, Max, Min, Q, QuerySet

from larp.base.indexes import unindexed
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.models import MOST_BGAS, Campaign, Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character, plays
from larp.campaign.desk.models import Attendance
from larp.campaign.downtime.models import Slot
from larp.campaign.events.services import get_event

_FURTHEST_DEADLINE = timedelta(days=730)


class NoSlot(Conflict):
    """The BGA is sound, but there is nothing to pay for it with."""


def fresh_deadline(campaign: Campaign) -> date:
    return campaign.today + timedelta(days=campaign.bga_window_days)


def deadline_after(campaign: Campaign, event: Event) -> date:
    return max(campaign.today, event.ends_on) + timedelta(days=campaign.bga_window_days)


def last_event(campaign: Campaign) -> Event | None:
    return campaign.events.filter(state=Event.State.CLOSED).first()


def unrewarded(event: Event) -> QuerySet[Attendance]:
    """Who came and has no slots for it yet. It goes by player, so a swap earns nothing twice."""
    rewarded = event.slots.exclude(earned_by=None).values("earned_by")
    return event.attendances.exclude(character=None).exclude(member__in=rewarded)


def window_of(event: Event) -> dict[str, object]:
    """How many slots it gave, how many are unused, and the span of their deadlines."""
    return event.slots.aggregate(
        granted=Count("pk"),
        unused=Count("pk", filter=Q(bga=None)),
        soonest=Min("closes_on", filter=Q(bga=None)),
        latest=Max("closes_on", filter=Q(bga=None)),
    )


@writing()
def grant_earned_slots(viewer: Viewer, event: Event) -> None:
    viewer.require(Role.STAFF)
    campaign = Campaign.objects.get(pk=viewer.campaign.pk)
    closes_on = deadline_after(campaign, event)
    slots = Slot.objects.bulk_create(
        Slot(character_id=character, event=event, earned_by_id=member, closes_on=closes_on)
        for character, member in unrewarded(event).values_list("character", "member")
        for _ in range(campaign.bgas_per_event)
    )
    if slots:
        viewer.audit("bga.granted", None, f"Granted {campaign.count_bgas(len(slots))} for {event}")


@writing()
def grant_slots(
    viewer: Viewer, character: Character, count: int, closes_on: date | None = None
) -> Character:
    viewer.require(Role.STAFF)
    campaign, character = viewer.campaign, get_character(viewer, character.uuid)
    if character.player is None:
        raise Invalid.field("character", f"{character} is an NPC, and NPCs have no downtime.")
    if not 1 <= count <= MOST_BGAS:
        raise Invalid.field("count", f"Grant from 1 to {MOST_BGAS} at a time.")
    closes_on = _checked(campaign, closes_on or fresh_deadline(campaign))
    event = last_event(campaign)
    Slot.objects.bulk_create(
        Slot(character=character, event=event, closes_on=closes_on) for _ in range(count)
    )
    viewer.audit("bga.granted", character, f"Granted {campaign.count_bgas(count)} to {character}")
    return character


@writing()
def extend_window(
    viewer: Viewer, event: Event, closes_on: date, character: Character | None = None
) -> Event:
    """Put back the deadline, for everyone or for one character. None is brought forward."""
    viewer.require(Role.STAFF)
    event = get_event(viewer, event.uuid)
    slots = event.slots.filter(character=character) if character else event.slots.all()
    whose = f" for {character}" if character else ""
    if not slots.exists():
        raise Conflict("no_window", f"{event} has granted no {viewer.campaign.bgas_term}{whose}.")
    earlier = slots.filter(closes_on__lt=_checked(viewer.campaign, closes_on))
    if not earlier.update(closes_on=closes_on):
        raise Invalid.field("closes_on", "The window is already open until then. Choose later.")
    viewer.audit("bga.extended", character, f"Extended the window of {event}{whose} to {closes_on}")
    return event


def slot_for(
    viewer: Viewer, character: Character, event: Event | None = None, taken: Collection[int] = ()
) -> Slot:
    """The open slot that closes soonest and whose pk is not `taken`, or raises NoSlot.

    Paper reaches staff late, so for others they may use the last event's slots after the deadline.
    """
    campaign = viewer.campaign
    free = character.slots.filter(unindexed("bga", None)).exclude(pk__in=taken)
    if event:
        free = free.filter(event=event)
    if slot := free.filter(closes_on__gte=campaign.today).first():
        return slot
    lapsed = (free if event else free.filter(recent_slots(last_event(campaign)))).last()
    if lapsed is None:
        whence = f" from {event}" if event else ""
        message = f"{character} has no {campaign.bgas_term} left{whence}. Staff can grant more."
        raise NoSlot("no_slot", message)
    if plays(viewer, character):
        day = in_words(lapsed.closes_on)
        raise NoSlot("window_closed", f"The window closed on {day}. Staff can extend it.")
    return lapsed


def recent_slots(last: Event | None, path: str = "") -> Q:
    """The last event's slots, and any given back since it began."""
    recent = Q(**{f"{path}event": last})
    return recent | Q(**{f"{path}closes_on__gte": last.starts_on}) if last else recent


def in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _checked(campaign: Campaign, closes_on: date) -> date:
    if not campaign.today <= closes_on <= campaign.today + _FURTHEST_DEADLINE:
        raise Invalid.field("closes_on", "Choose a day from today to two years ahead.")
    return closes_on
