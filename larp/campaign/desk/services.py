"""Arriving and leaving.

Each service returns the member: undoing deletes the attendance, and a repeated operation must
still find its result. Later steps name the check-in itself, so a stale one touches no other.
"""

from uuid import UUID

from django.utils import timezone

from larp.base.refusals import Conflict
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character
from larp.campaign.desk.models import Attendance
from larp.campaign.desk.queries import attendance_of, attendances_at, get_attendance
from larp.campaign.events.services import get_event
from larp.campaign.people.members import get_member
from larp.campaign.registrations.arrivals import admit, undo_admission


@writing()
def check_in(viewer: Viewer, event: Event, member: Member, character: Character | None) -> Member:
    """Check a member in, which registers them if need be.

    A planned event takes check-ins too, as people arrive early.
    """
    member = get_member(viewer, member.uuid)
    event = require_not_closed(viewer, event)
    if earlier := attendance_of(viewer, event, member):
        raise Conflict(
            "already_checked_in",
            f"Nothing was changed: {member} was already checked in{_playing(earlier.character)}.",
        )
    if character:
        character = playable(viewer, member, character)
    Attendance.objects.create(
        event=event, member=member, character=character, checked_in_at=timezone.now()
    )
    admit(event, member, character)
    viewer.audit("desk.checked_in", member, f"Checked in {member}{_playing(character)} at {event}")
    return member


@writing()
def undo_check_in(viewer: Viewer, attendance_id: UUID) -> Member:
    """Forget the check-in, and all that was handed over under it."""
    attendance = get_attendance(viewer, attendance_id)
    member = attendance.member
    if not attendance.is_on_site:
        raise Conflict("checked_out", f"Nothing was changed: {member} has checked out since.")
    attendance.delete()
    undo_admission(viewer, attendance.event, member)
    viewer.audit("desk.undone", member, f"Undid the check-in of {member} at {attendance.event}")
    return member


@writing()
def set_on_site(viewer: Viewer, attendance_id: UUID, on_site: bool) -> Member:
    """Check out, or come back. Saying what is already so does nothing."""
    attendance = get_attendance(viewer, attendance_id)
    member, event = attendance.member, attendance.event
    if attendance.is_on_site != on_site:
        attendance.checked_out_at = None if on_site else timezone.now()
        attendance.save(update_fields=["checked_out_at"])
        if on_site:
            viewer.audit("desk.came_back", member, f"Marked {member} as back at {event}")
        else:
            viewer.audit("desk.checked_out", member, f"Checked out {member} from {event}")
    return member


@writing()
def check_out_everyone(viewer: Viewer, event: Event) -> Event:
    """Check out all who are on site. It ticks none of their boxes."""
    here = attendances_at(viewer, event).filter(checked_out_at=None)
    members = [each.member for each in here]
    here.update(checked_out_at=timezone.now())
    viewer.audit_all(
        ("desk.checked_out", each, f"Checked out {each} from {event}") for each in members
    )
    return event


def require_not_closed(viewer: Viewer, event: Event) -> Event:
    event = get_event(viewer, event.uuid)
    if event.state == Event.State.CANCELLED:
        message = f"{event} was cancelled. Plan it again to check anyone in."
        raise Conflict("event_cancelled", message)
    if event.state == Event.State.CLOSED:
        raise Conflict("event_closed", f"{event} is closed. Reopen it to check anyone in.")
    return event


def playable(viewer: Viewer, member: Member, character: Character) -> Character:
    """The character as it is now. Raises Conflict unless it is theirs, and active."""
    character = get_character(viewer, character.uuid)
    if character.player != member:
        raise Conflict("not_their_character", f"{character} is not played by {member}.")
    if not character.is_active:
        raise Conflict("inactive_character", f"{character} is {character.status}, so cannot play.")
    return character


def _playing(character: Character | None) -> str:
    return f" as {character}" if character else ""
