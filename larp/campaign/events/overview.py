"""What an event's page tells: all to staff, and to others what is public or their own."""

from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from django.db.models import Count, Q, QuerySet

from larp.base.prepared import prepared
from larp.base.words import counted
from larp.campaign.campaigns.models import AuditRecord, Event
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.desk.models import Attendance
from larp.campaign.ledger.pools import visible_pools
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.queries import coming_to


@dataclass(frozen=True)
class Guest:
    """Someone who is coming, or who came."""

    character: Character | None
    # Only staff are told.
    player: str
    note: str = ""


@dataclass(frozen=True)
class Guests:
    listed: list[Guest]
    # The crew and the undecided, whom only staff are given by name.
    unlisted: int

    def __len__(self) -> int:
        return len(self.listed) + self.unlisted


@dataclass(frozen=True)
class Overview:
    # Those who have a place and have not checked in, and those who have checked in.
    awaited: Guests
    came: Guests
    waiting: int
    awards: list[str]


@dataclass(frozen=True)
class Span:
    """The stretches of time for which an event ran. One that is still running has no end."""

    stretches: list[tuple[datetime, datetime | None]]

    def holds(self, column: str) -> Q:
        """A filter for the rows whose time in that column is within it."""
        within = Q(pk__in=[])
        for start, end in self.stretches:
            within |= Q(**{f"{column}__gte": start}) & (
                Q(**{f"{column}__lte": end}) if end else Q()
            )
        return within


def overview_of(viewer: Viewer, event: Event) -> Overview:
    attendances = _attendances(event.pk)
    is_running = event.state != Event.State.CLOSED
    came = [
        Guest(
            each.character, each.member.name, "checked out" * (is_running and not each.is_on_site)
        )
        for each in attendances
    ]
    arrived = {each.member_id for each in attendances}
    awaited = [
        Guest(each.playing, each.player.name, "crew" * each.is_crew)
        for each in coming_to(event.pk)
        if each.player_id not in arrived
    ]
    return Overview(
        # Who stayed away is nobody else's business.
        awaited=_as_seen_by(viewer, awaited if is_running or viewer.is_staff else []),
        came=_as_seen_by(viewer, came),
        waiting=event.registrations.filter(state=Registration.State.WAITING).count(),
        awards=_awards(viewer, event),
    )


@prepared
def _attendances(event_id: int) -> QuerySet[Attendance]:
    came = Attendance.objects.filter(event=event_id).select_related("member", "character")
    of_character = (f"character__{each}" for each in ("name", "sort_key", "player"))
    return came.only("checked_out_at", "member__name", *of_character).order_by("member__sort_key")


def span_of(event: Event) -> Span:
    """Each of its game days lasts until the next begins, or until the event was last closed."""
    days = event.campaign.days.standing().values_list("event", "started_at")
    records = AuditRecord.objects.filter(
        campaign=event.campaign_id, subject=event.uuid, action="event.closed"
    )
    closings = list(records.values_list("at", flat=True))
    stretches = []
    for (owner, start), (next_owner, end) in pairwise([*days, (None, None)]):
        if owner != event.pk or start is None:
            continue
        is_over = next_owner != event.pk and (end or event.state != Event.State.OPEN)
        within = [each for each in closings if start <= each and (end is None or each <= end)]
        stretches.append((start, max(within, default=end) if is_over else end))
    return Span(stretches)


def _as_seen_by(viewer: Viewer, guests: list[Guest]) -> Guests:
    if viewer.is_staff:
        return Guests(guests, 0)
    # An NPC may be a surprise.
    characters = [x.character for x in guests if x.character and x.character.player_id]
    characters.sort(key=lambda each: each.sort_key)
    return Guests([Guest(each, "") for each in characters], len(guests) - len(characters))


def _awards(viewer: Viewer, event: Event) -> list[str]:
    awards = event.awards.filter(pool__in=visible_pools(viewer), entry__reversal__isnull=True)
    slots = event.slots.exclude(earned_by=None)
    if not viewer.is_staff:
        awards, slots = awards.filter(member=viewer.member), slots.filter(earned_by=viewer.member)
    given = awards.values_list("pool__name", "entry__amount").annotate(people=Count("pk"))
    lines = [(f"{amount} {pool}", people) for pool, amount, people in given.order_by("pool__name")]
    earned = slots.aggregate(slots=Count("pk"), people=Count("earned_by", distinct=True))
    if not viewer.is_staff:
        bgas = [viewer.campaign.count_bgas(earned["slots"])] if earned["slots"] else []
        return [*(words for words, _ in lines), *bgas]
    told = [f"{words} each, to {counted(people, 'attendee')}" for words, people in lines]
    if earned["slots"]:
        bgas_in_all = viewer.campaign.count_bgas(earned["slots"])
        told.append(f"{bgas_in_all} in all, to {counted(earned['people'], 'attendee')}")
    return told
