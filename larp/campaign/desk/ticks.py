"""Tick-boxes, and paying what is owed.

Each write names one box and the state that it should have, so two volunteers never undo each
other's ticks.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from larp.base.edits import Edit
from larp.base.refusals import Conflict, NotFound
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.desk.queries import attendance_of
from larp.campaign.fields import kinds
from larp.campaign.fields.access import Rights
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import Answers, fields_of
from larp.campaign.fields.values import Cell, change_values
from larp.campaign.registrations.arrivals import admit
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.queries import registration_of
from larp.campaign.registrations.services import update_registration


@dataclass(frozen=True)
class Tick:
    field: Field
    is_ticked: bool

    @property
    def is_for_leaving(self) -> bool:
        return self.field.at_desk == Field.AtDesk.CHECK_OUT


def tick_boxes(viewer: Viewer, event: Event) -> list[Field]:
    """Those of this event that the viewer may read and change."""
    viewer.require(Role.STAFF)
    fields = [each for each in fields_of(viewer.campaign, event=event) if each.is_tick_box]
    return list(filter(Rights(viewer).keeps, fields))


def ticks_of(
    viewer: Viewer, event: Event, members: Collection[Member], registrations: Iterable[Registration]
) -> dict[int, list[Tick]]:
    """By each member's pk. The `registrations` are theirs for the event."""
    fields, registered = tick_boxes(viewer, event), {each.player_id: each for each in registrations}
    answers = Answers(fields, [*members, *registered.values()])
    return {
        member.pk: [
            Tick(field, answers.text(field, registered.get(member.pk, member)) == kinds.YES)
            for field in fields
        ]
        for member in members
    }


@writing()
def set_tick(viewer: Viewer, event: Event, member: Member, field: Field, is_ticked: bool) -> Member:
    """Tick or untick one box. Saying what is already so does nothing."""
    if field not in tick_boxes(viewer, event):
        raise NotFound("tick-box")
    holder = _registration(viewer, event, member) if field.is_of_registrations else member
    change_values(viewer, {"tick": Cell(field, holder)}, Edit({"tick": is_ticked or None}))
    return member


@writing()
def mark_paid(viewer: Viewer, event: Event, member: Member, amount: int) -> Member:
    """They have paid all that they owe. `amount` is what the volunteer was shown."""
    viewer.require(Role.STAFF)
    registration = _registration(viewer, event, member)
    if registration.owed != amount:
        owed = registration.owed or "nothing"
        raise Conflict("owed_changed", f"Nothing was changed: {member} now owes {owed}.")
    update_registration(viewer, registration, {"owed": 0})
    viewer.audit("desk.paid", member, f"{member} paid {amount} for {event}")
    return member


def _registration(viewer: Viewer, event: Event, member: Member) -> Registration:
    if registration := registration_of(viewer, event, member):
        return registration
    if attendance := attendance_of(viewer, event, member):
        return admit(event, member, attendance.character)
    raise Conflict("not_registered", f"{member} has not registered. Check them in first.")
