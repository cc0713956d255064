"""A check-in follows its player from one character to the next."""

from uuid import UUID

from django.utils import timezone

from larp.base.edits import Edit, Seen, require_unchanged
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.desk.models import Attendance, Succession
from larp.campaign.desk.queries import get_attendance
from larp.campaign.desk.services import playable, require_not_closed
from larp.campaign.registrations.arrivals import admit


@writing()
def switch_character(
    viewer: Viewer, attendance_id: UUID, character: Character, seen: Seen | None = None
) -> Member:
    """Change whom a player plays. Naming the one that they play only confirms it."""
    attendance = get_attendance(viewer, attendance_id)
    require_not_closed(viewer, attendance.event)
    character = playable(viewer, attendance.member, character)
    require_unchanged(Edit({"character": character}, seen), {"character": attendance.character})
    succession = _unsettled(attendance)
    if succession is None and attendance.character not in (None, character):
        succession = _leave(attendance)
    _join(viewer, attendance, succession, character)
    return attendance.member


def follow_player(viewer: Viewer, member: Member, newcomer: Character | None = None) -> None:
    """Update whom a player plays, in the write that added a character or changed a status.

    A check-in whose character has died or retired passes to the `newcomer`. With none, their
    newest active character is presumed, until there is one or the desk says otherwise.
    """
    states = (Event.State.PLANNED, Event.State.OPEN)
    for attendance in member.attendances.filter(event__state__in=states):
        succession = _unsettled(attendance)
        if succession and succession.predecessor in active_characters_of(member):
            # The death was a mistake.
            predecessor = succession.predecessor
            succession.delete()
            _join(viewer, attendance, None, predecessor)
            continue
        has_left = succession is not None and succession.joined_at is None
        if attendance.character and not attendance.character.is_active and not has_left:
            succession, has_left = _leave(attendance), True
        if succession and newcomer:
            _join(viewer, attendance, succession, newcomer)
        elif has_left and (others := active_characters_of(member)):
            _join(viewer, attendance, succession, others[0], is_presumed=True)


def give_back_check_in(viewer: Viewer, character: Character, successor: Character) -> None:
    """Where the successor took over from this character, it is as if they never had."""
    for attendance in successor.attendances.all():
        last = attendance.successions.last()
        if last and last.predecessor == character:
            last.delete()
            _join(viewer, attendance, None, character)


def active_characters_of(member: Member) -> list[Character]:
    """A player's active characters, newest first."""
    return list(member.characters.filter(status=Character.Status.ACTIVE).order_by("-id"))


def _unsettled(attendance: Attendance) -> Succession | None:
    last = attendance.successions.last()
    return last if last and (last.joined_at is None or last.is_presumed) else None


def _leave(attendance: Attendance) -> Succession:
    assert attendance.character is not None
    return attendance.successions.create(predecessor=attendance.character, left_at=timezone.now())


def _join(
    viewer: Viewer,
    attendance: Attendance,
    succession: Succession | None,
    character: Character,
    *,
    is_presumed: bool = False,
) -> None:
    is_change = character != attendance.character
    if succession:
        if is_change:
            succession.joined_at = timezone.now()
        succession.is_presumed = is_presumed
        succession.save()
    if is_change:
        attendance.character = character
        attendance.save(update_fields=["character"])
        admit(attendance.event, attendance.member, character)
        summary = f"{attendance.member} goes on as {character} at {attendance.event}"
        viewer.audit("desk.switched", attendance.member, summary)
