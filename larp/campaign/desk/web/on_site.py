"""Who is on site, and checking them all out."""

from typing import NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.desk import services
from larp.campaign.desk.models import Attendance
from larp.campaign.desk.queries import desk_event, expected_at, roll_at
from larp.campaign.desk.ticks import Tick, ticks_of
from larp.campaign.events.services import get_event
from larp.campaign.web.pages import BUTTON, campaign_page, flash_result, go, write
from larp.campaign.web.tags import clock_at


class Row(NamedTuple):
    """One check-in, as plain values for its fragment."""

    uuid: UUID
    member_id: UUID
    name: str
    character: str
    came_at: str
    left_at: str
    missing: tuple[str, ...]
    owed: int

    @property
    def is_on_site(self) -> bool:
        return not self.left_at


@campaign_page(Role.STAFF)
def on_site(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    event = desk_event(viewer)
    context: dict[str, object] = {"event": event}
    if event:
        came, registrations = roll_at(viewer, event), event.registrations.order_by()
        ticks = ticks_of(viewer, event, [each.member for each in came], registrations)
        owed = {each.player_id: each.owed for each in registrations}
        rows = [_row(event, each, ticks[each.member_id], owed.get(each.member_id)) for each in came]
        context |= {
            "here": [row for row in rows if row.is_on_site],
            "left": [row for row in rows if not row.is_on_site],
            "expected": expected_at(viewer, event).prefetch_related("characters"),
        }
    return render(request, "desk/on_site.html", context)


@campaign_page(Role.STAFF, BUTTON)
def check_out_everyone(request: HttpRequest, viewer: Viewer, event_id: UUID) -> HttpResponse:
    event = get_event(viewer, event_id)
    with flash_result(request, f"Everyone has checked out of {event}."):
        write(request, services.check_out_everyone, viewer, event)
    return go(viewer, "on-site")


def _row(event: Event, attendance: Attendance, ticks: list[Tick], owed: int | None) -> Row:
    left_at = attendance.checked_out_at
    return Row(
        uuid=attendance.uuid,
        member_id=attendance.member.uuid,
        name=str(attendance.member),
        character=str(attendance.character or ""),
        came_at=clock_at(attendance.checked_in_at, event),
        left_at=clock_at(left_at, event) if left_at else "",
        missing=tuple(str(each.field) for each in _missing(attendance, ticks)),
        owed=owed or 0,
    )


def _missing(attendance: Attendance, ticks: list[Tick]) -> list[Tick]:
    """A tick for leaving is not missing until they have left."""
    due = [each for each in ticks if not (each.is_for_leaving and attendance.is_on_site)]
    return [each for each in due if not each.is_ticked]
