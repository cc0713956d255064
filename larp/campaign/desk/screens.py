"""All that the desk has to say about one person at one event."""

from dataclasses import dataclass

from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.desk.models import Attendance
from larp.campaign.desk.queries import attendance_of
from larp.campaign.desk.ticks import Tick, ticks_of
from larp.campaign.downtime.effects.queries import effects_at_desk
from larp.campaign.downtime.models import Effect
from larp.campaign.fields.display import AtDesk, fields_at_desk
from larp.campaign.registrations.arrivals import owed_on_admission
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.queries import registration_of


@dataclass(frozen=True)
class Screen:
    attendance: Attendance | None
    registration: Registration | None
    fields: AtDesk
    ticks: list[Tick]
    effects: list[Effect]
    # For someone with no place: what checking in as a player would leave them owing.
    owed_on_arrival: int = 0

    @property
    def owed(self) -> int:
        """Someone who is waiting for a place, or has withdrawn, owes nothing until they come."""
        registration = self.registration
        return registration.owed if registration and registration.is_coming else 0

    @property
    def arrival_ticks(self) -> list[Tick]:
        return [each for each in self.ticks if not each.is_for_leaving]

    @property
    def leaving_ticks(self) -> list[Tick]:
        return [each for each in self.ticks if each.is_for_leaving]


def screen_of(viewer: Viewer, event: Event | None, member: Member) -> Screen:
    effects = effects_at_desk(viewer, member)
    if event is None:
        return Screen(None, None, fields_at_desk(viewer, member), [], effects)
    registration = registration_of(viewer, event, member)
    attendance = attendance_of(viewer, event, member)
    has_place = attendance is not None or (registration is not None and registration.is_coming)
    may_walk_in = not has_place and event.state in (Event.State.PLANNED, Event.State.OPEN)
    return Screen(
        attendance,
        registration,
        fields_at_desk(viewer, member, registration),
        ticks_of(viewer, event, [member], [registration] if registration else [])[member.pk],
        effects,
        owed_on_admission(event, registration) if may_walk_in else 0,
    )
