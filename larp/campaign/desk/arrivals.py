"""Checking in with papers, handing over later changes, and walk-ins."""

from collections.abc import Collection, Mapping
from typing import Any
from uuid import UUID

from larp.base.edits import seen_by
from larp.base.refusals import Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays_against
from larp.campaign.characters.roster import enrol_character
from larp.campaign.desk import services
from larp.campaign.desk.access import issue_code
from larp.campaign.desk.exchanges import exchanges_for
from larp.campaign.desk.models import Attendance, Handover
from larp.campaign.desk.queries import attendance_of, attendances_at, get_attendance
from larp.campaign.desk.successions import switch_character
from larp.campaign.registrations.arrivals import admit
from larp.campaign.registrations.queries import registration_of


@writing()
def check_in(
    viewer: Viewer,
    event: Event,
    member: Member,
    character: Character | None,
    papers: Collection[str] = (),
) -> Member:
    """Check in, and record the exchanges whose ids are in `papers`."""
    member = services.check_in(viewer, event, member, character)
    _record(viewer, attendances_at(viewer, event).get(member=member), papers)
    return member


@writing()
def check_in_as_registered(
    viewer: Viewer, event: Event, member: Member, papers: Collection[str] = ()
) -> Member:
    """Check in with the character that they registered with, or with none if there is none."""
    registration = registration_of(viewer, event, member)
    return check_in(viewer, event, member, registration.playing if registration else None, papers)


@writing()
def change_check_in(viewer: Viewer, attendance_id: UUID, changes: Mapping[str, Any]) -> Member:
    """Set whom they play (`character`), whether they are `on_site`, or both."""
    member = get_attendance(viewer, attendance_id).member
    if "character" in changes:
        switch_character(viewer, attendance_id, changes["character"], seen_by(changes))
    if "on_site" in changes:
        services.set_on_site(viewer, attendance_id, changes["on_site"])
    return member


@writing()
def hand_over(viewer: Viewer, attendance_id: UUID, papers: Collection[str]) -> Member:
    """Record the exchanges with these ids. One that is no longer due is passed over."""
    attendance = get_attendance(viewer, attendance_id)
    _record(viewer, attendance, papers)
    return attendance.member


@writing()
def walk_in(viewer: Viewer, event: Event, values: Mapping[str, Any]) -> Character:
    """A new character for a new or known player, who ends up on site with a way to sign in.

    A player who is already checked in stays with that character, unless it has died or retired.
    """
    viewer.require(Role.STAFF)
    services.require_not_closed(viewer, event)
    character = enrol_character(viewer, values)
    member = character.player
    if member is None:
        raise Invalid.field("new_player", "Type the player's name, or choose a known player.")
    if attendance := attendance_of(viewer, event, member):
        attendance.character = attendance.character or character
        attendance.save(update_fields=["character"])
        admit(event, member, attendance.character)
        services.set_on_site(viewer, attendance.uuid, on_site=True)
    else:
        services.check_in(viewer, event, member, character)
    if not plays_against(viewer, member):
        issue_code(viewer, member)
    return character


def _record(viewer: Viewer, attendance: Attendance, papers: Collection[str]) -> None:
    if not papers:
        return
    member = attendance.member
    handovers = Handover.objects.bulk_create(
        Handover(
            attendance=attendance,
            character=each.character,
            kind=each.paper.kind,
            key=each.paper.key,
            label=each.paper.label,
            fingerprint=each.paper.fingerprint,
        )
        for each in exchanges_for(viewer, attendance.event, member)
        if each.id in papers
    )
    if handovers:
        # Not which: a rival on the staff can read the audit log.
        viewer.audit("desk.handed_over", member, f"Exchanged papers with {member}")
