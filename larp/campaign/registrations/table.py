"""An event's registrations as a spreadsheet: its columns, and the export."""

from collections.abc import Sequence
from typing import IO

from larp.base.tables import Cell, Column
from larp.base.tables.headers import Headings
from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields import kinds
from larp.campaign.fields.access import require_reader
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import Answers, registration_fields
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.queries import in_order, registrations_at
from larp.campaign.spreadsheets.cells import write_names
from larp.campaign.spreadsheets.exports import write_table

COLUMNS = (
    Column("player", ["name", "player name", "your name", "real name", "full name"]),
    Column("character", ["character name", "playing", "coming as"]),
    Column("crew", ["is crew"]),
    Column("state", ["status"]),
    Column("owed", ["owes", "to pay"]),
    Column("player id"),
)


def field_columns(viewer: Viewer, event: Event) -> dict[str, Field]:
    """The event's fields by heading. One whose name would read as another column's is numbered."""
    columns: dict[str, Field] = {}
    for number, field in enumerate(registration_fields(viewer.campaign, event), 1):
        taken = Headings([*(Column(each.name) for each in COLUMNS), *map(Column, columns)])
        is_clear = Headings([Column(field.name)]).knows(field.name) and not taken.knows(field.name)
        columns[field.name if is_clear else f"{field.name} (field {number})"] = field
    return columns


def write_registrations(
    viewer: Viewer, event: Event, extension: str, file: IO[bytes], *, with_private: bool = False
) -> None:
    viewer.require(Role.STAFF)
    if with_private:
        require_reader(viewer, "export them")
    fields = {
        heading: field
        for heading, field in field_columns(viewer, event).items()
        if with_private or not field.is_private
    }
    registrations = in_order(registrations_at(viewer, event))
    answers = Answers(list(fields.values()), registrations)

    def row(each: Registration) -> Sequence[Cell]:
        return (
            each.player.name,
            each.listed_character.name if each.listed_character else "",
            "yes" if each.is_crew else "no",
            each.state,
            each.owed,
            *(_cell(field, answers.value(field, each)) for field in fields.values()),
            str(each.player.uuid),
        )

    *first, last = (column.name for column in COLUMNS)
    write_table("registrations", extension, [*first, *fields, last], map(row, registrations), file)


def _cell(field: Field, value: list[str]) -> str:
    if field.kind == Field.Kind.CHOICES:
        return write_names([each.name for each in kinds.chosen(field, value)])
    return kinds.in_words(field, value)
