from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db.models import Count, QuerySet
from django.utils import timezone

from larp.base.prepared import prepared
from larp.base.refusals import Refusal
from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.desk.models import Attendance
from larp.campaign.events.services import event_at_hand, visible_events
from larp.campaign.people.members import visible_members
from larp.campaign.registrations.queries import expected_members

_LATEST = 5


class CheckInGone(Refusal):
    status = 404

    def __init__(self) -> None:
        super().__init__(
            "not_found",
            "Nothing was changed: that check-in has been undone since, or never existed.",
        )


@dataclass(frozen=True)
class Headcount:
    on_site: int
    left: int
    expected: int


def desk_event(viewer: Viewer) -> Event | None:
    """The event at hand, except that one just closed keeps the desk until its people have left."""
    event = event_at_hand(viewer)
    if event is None or event.state == Event.State.OPEN:
        return event
    emptying = visible_events(viewer).filter(
        state=Event.State.CLOSED,
        ends_on__gte=timezone.localdate() - timedelta(days=1),
        pk__in=Attendance.objects.filter(checked_out_at=None).values("event"),
    )
    return emptying.first() or event


def attendances_at(viewer: Viewer, event: Event) -> QuerySet[Attendance]:
    return _visible_attendances(viewer).filter(event=event).order_by("member__sort_key")


def roll_at(viewer: Viewer, event: Event) -> list[Attendance]:
    """The `attendances_at`, with only the names and ids of their people."""
    viewer.require(Role.STAFF)
    return _roll(event.pk)


@prepared
def _roll(event_id: int) -> QuerySet[Attendance]:
    attendances = Attendance.objects.filter(event=event_id).select_related("member", "character")
    own = ("uuid", "event", "checked_in_at", "checked_out_at")
    people = ("member__uuid", "member__name", "character__uuid", "character__name")
    return attendances.only(*own, *people).order_by("member__sort_key")


def attendance_of(viewer: Viewer, event: Event, member: Member) -> Attendance | None:
    return attendances_at(viewer, event).filter(member=member).first()


def get_attendance(viewer: Viewer, attendance_id: UUID) -> Attendance:
    attendance = _visible_attendances(viewer).filter(uuid=attendance_id).first()
    if attendance is None:
        raise CheckInGone
    return attendance


def expected_at(viewer: Viewer, event: Event) -> QuerySet[Member]:
    """Who is coming and has not checked in. With no registrations, all who have a character."""
    coming = expected_members(event)
    active = viewer.campaign.characters.filter(status=Character.Status.ACTIVE)
    awaited = active.values("player") if coming is None else coming.values("pk")
    return visible_members(viewer).filter(pk__in=awaited).exclude(attendances__event=event)


def headcount(viewer: Viewer, event: Event) -> Headcount:
    viewer.require(Role.STAFF)
    ((came, left),) = _came_and_left(event.pk)
    return Headcount(came - left, left, expected_at(viewer, event).count())


def latest_attendances(viewer: Viewer, event: Event) -> list[Attendance]:
    """The last few check-ins, newest first."""
    viewer.require(Role.STAFF)
    return _latest(event.pk)


@prepared
def _came_and_left(event_id: int) -> QuerySet[Event, tuple[int, int]]:
    counts = Count("attendances"), Count("attendances__checked_out_at")
    return Event.objects.filter(pk=event_id).values_list(*counts).order_by()


@prepared
def _latest(event_id: int) -> QuerySet[Attendance]:
    attendances = Attendance.objects.filter(event=event_id).order_by("-id")
    return attendances.select_related("event", "member", "character")[:_LATEST]


def _visible_attendances(viewer: Viewer) -> QuerySet[Attendance]:
    viewer.require(Role.STAFF)
    attendances = Attendance.objects.filter(event__campaign=viewer.campaign)
    return attendances.select_related("event", "member", "character")
