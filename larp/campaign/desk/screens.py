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
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.queries import registration_of


@dataclass(frozen=True)
class Screen:
    attendance: Attendance | None
    registration: Registration | None
    fields: AtDesk
    ticks: list[Tick]
    effects: list[Effect]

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
    return Screen(
        attendance_of(viewer, event, member),
        registration,
        fields_at_desk(viewer, member, registration),
        ticks_of(viewer, event, [member], [registration] if registration else [])[member.pk],
        effects,
    )
