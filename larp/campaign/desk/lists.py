"""Lists of an event's people with any of their fields, to print."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet, TextChoices

from larp.base.refusals import Invalid
from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.desk.models import Attendance
from larp.campaign.desk.queries import expected_at
from larp.campaign.fields import kinds
from larp.campaign.fields.access import Rights
from larp.campaign.fields.display import DeskLine, desk_lines
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import fields_of
from larp.campaign.people.members import visible_members

MOST_COLUMNS = 8


class Who(TextChoices):
    EXPECTED = "expected", "Coming or checked in"
    ON_SITE = "on_site", "On site now"
    EVERYONE = "everyone", "Everyone in the campaign"


@dataclass(frozen=True)
class Row:
    member: Member
    attendance: Attendance | None
    # Whom they play there. If that is not known yet, all their active characters.
    characters: list[Character]
    owed: int
    # For each column. A cell has a line for each character, and for each change awaiting approval.
    cells: list[list[DeskLine]]

    @property
    def lines(self) -> list[DeskLine]:
        return [line for cell in self.cells for line in cell]


@dataclass(frozen=True)
class DeskList:
    fields: list[Field]
    rows: list[Row]
    # It should have every alert, but the viewer may not read them all.
    lacks_private_alerts: bool


def listable_fields(viewer: Viewer, event: Event) -> list[Field]:
    viewer.require(Role.STAFF)
    return list(filter(Rights(viewer).keeps, fields_of(viewer.campaign, event=event)))


def alert_fields(viewer: Viewer, event: Event) -> list[Field]:
    """Even those whose values the viewer may not read."""
    viewer.require(Role.STAFF)
    fields = fields_of(viewer.campaign, event=event)
    return [each for each in fields if each.at_desk == Field.AtDesk.ALERT]


def desk_list(
    viewer: Viewer,
    event: Event,
    who: str = Who.EXPECTED,
    *,
    columns: Sequence[str] = (),
    by: str = "",
    alerts: bool = False,
    filled: bool = False,
    owing: bool = False,
) -> DeskList:
    """A row for each person, sorted `by` a field and then by name. Fields are named by id.

    `alerts` adds every alert as a column. `filled` keeps only those with an answer in some column,
    and `owing` only those who owe. A field that the viewer may not read is refused as unknown.
    """
    readable = {str(each.uuid): each for each in listable_fields(viewer, event)}
    named = [by, *columns] if by else columns
    if not readable.keys() >= set(named):
        raise Invalid.field("columns", "There is no such field, or it is not yours to see.")
    if len(set(columns)) > MOST_COLUMNS:
        raise Invalid.field("columns", f"A page has room for {MOST_COLUMNS} columns.")
    alert_ids = [str(each.uuid) for each in alert_fields(viewer, event)] if alerts else []
    fields = [readable[each] for each in dict.fromkeys([*named, *alert_ids]) if each in readable]
    rows = _rows(viewer, event, list(_members(viewer, event, who)), fields)
    if filled:
        rows = [row for row in rows if not all(line.says_no for line in row.lines)]
    if owing:
        rows = [row for row in rows if row.owed]
    if by:
        rows.sort(key=lambda row: _place(fields[0], row.cells[0]))
    return DeskList(fields, rows, not readable.keys() >= set(alert_ids))


def _members(viewer: Viewer, event: Event, who: str) -> QuerySet[Member]:
    members, came = visible_members(viewer).order_by("sort_key", "id"), event.attendances.all()
    if who == Who.ON_SITE:
        return members.filter(pk__in=came.filter(checked_out_at=None).values("member"))
    if who == Who.EXPECTED:
        awaited = expected_at(viewer, event).values("pk")
        return members.filter(Q(pk__in=came.values("member")) | Q(pk__in=awaited))
    return members


def _rows(viewer: Viewer, event: Event, members: list[Member], fields: list[Field]) -> list[Row]:
    attendances = event.attendances.select_related("member", "character").order_by()
    came = {each.member_id: each for each in attendances}
    registered = {each.player_id: each for each in event.registrations.select_related("character")}
    lines, active = desk_lines(fields, members, registered.values()), defaultdict(list)
    for character in viewer.campaign.characters.filter(status=Character.Status.ACTIVE):
        active[character.player_id].append(character)

    def row(member: Member) -> Row:
        attendance, registration = came.get(member.pk), registered.get(member.pk)
        characters = active[member.pk]
        if attendance:
            characters = [attendance.character] if attendance.character else []
        elif registration and (registration.playing or registration.is_crew):
            characters = [registration.playing] if registration.playing else []
        owed = registration.owed if registration and registration.is_coming else 0
        cells = [[each for each in lines[member.pk] if each.field == field] for field in fields]
        return Row(member, attendance, characters, owed, cells)

    return [row(member) for member in members]


def _place(field: Field, cell: list[DeskLine]) -> tuple[bool, int, str]:
    """Choices sort in their own order, and those with no answer go last."""
    if not cell:
        return True, 0, ""
    text = cell[0].text
    if field.has_choices:
        names = [each.name for each in field.options]
        return False, names.index(text) if text in names else len(names), text
    return False, 0, kinds.sort_key_of(field, text)
