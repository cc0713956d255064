"""Registrations from a spreadsheet. A preview only reads, and an import carries out its plan."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from larp.base import tables
from larp.base.refusals import Refusal
from larp.base.transactions import writing
from larp.base.words import listed
from larp.campaign.campaigns.models import AuditRecord, Event, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.events.services import get_event
from larp.campaign.fields import kinds
from larp.campaign.fields.access import Rights, whom_to_ask
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import Answers
from larp.campaign.fields.values import fill_in
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.roll import Roll
from larp.campaign.registrations.rows import People, read_owed, read_state, read_value
from larp.campaign.registrations.services import save_registrations
from larp.campaign.registrations.table import COLUMNS, field_columns
from larp.campaign.spreadsheets import files
from larp.campaign.spreadsheets.cells import read_yes_or_no
from larp.campaign.spreadsheets.dates import evident_order
from larp.campaign.spreadsheets.importers import Importer
from larp.campaign.spreadsheets.plans import Difference, Plan, RowChange

State = Registration.State
MOST_ROWS = 2000
# Every other write waits while they are saved.
MOST_ANSWERS = 20_000
# Places are freed before any is given, and nobody waits until all are given.
_TURNS = (State.WITHDRAWN, State.COMING, None, State.WAITING)


@dataclass(frozen=True)
class RegistrationFile:
    event: Event
    table: tables.Table
    digest: str

    def __str__(self) -> str:
        # Part of an operation's fingerprint.
        return f"registrations for {self.event.uuid} {self.digest}"


@dataclass
class RegistrationChange(RowChange):
    player: Member
    stored: Registration | None
    details: dict[str, Any] = field(default_factory=dict)
    values: dict[Field, list[str]] = field(default_factory=dict)
    part: str = ""

    @property
    def is_new(self) -> bool:
        return self.stored is None

    @property
    def detail(self) -> str:
        return self.part


@dataclass
class RegistrationPlan(Plan[RegistrationChange]):
    def effects(self) -> object:
        return [(each.player.pk, each.differences) for each in self.changes]


def importer_for(event: Event) -> Importer:
    return Importer(
        "registration",
        partial(registrations_layout, event),
        partial(read_registrations, event),
        plan_registrations,
        import_registrations,
    )


def registrations_layout(
    event: Event, viewer: Viewer, data: bytes, options: files.Options = files.GUESSED
) -> tables.Grid:
    return files.read_layout(data, _columns(viewer, event), options)


def read_registrations(
    event: Event, viewer: Viewer, data: bytes, options: files.Options = files.GUESSED
) -> RegistrationFile:
    table = files.read_file(data, _columns(viewer, event), options)
    if not {"player", "character", "player id"} & set(table.columns):
        raise files.UnreadableFile(
            "No column is headed “player” or “character”. Mend the row that names the columns."
        )
    if len(table.records) > MOST_ROWS:
        raise files.FileTooLarge(f"Import at most {MOST_ROWS:,} rows at a time.")
    fields = set(table.columns) - {each.name for each in COLUMNS}
    if len(fields) * len(table.records) > MOST_ANSWERS:
        raise files.FileTooLarge(f"Import at most {MOST_ANSWERS:,} cells of fields at a time.")
    return RegistrationFile(event, table, files.digest_of(data, options))


def plan_registrations(viewer: Viewer, file: RegistrationFile) -> RegistrationPlan:
    """What importing the file would do. It takes no lock."""
    viewer.require(Role.STAFF)
    return _Planner(viewer, get_event(viewer, file.event.uuid), file.table).plan()


@writing()
def import_registrations(
    viewer: Viewer,
    file: RegistrationFile,
    *,
    allow_losses: bool = False,
    previewed: str | None = None,
) -> AuditRecord:
    """Save every row or none. `previewed` is the fingerprint of the plan that was agreed to."""
    plan = plan_registrations(viewer, file)
    plan.require_agreement(previewed, allow_losses=allow_losses)
    rows = {each.row: (each.player, each.details) for each in plan.changes}
    saved = save_registrations(viewer, file.event, rows)
    values = {
        (each.row, column.pk): (
            column,
            saved[each.row],
            value if column.has_choices else "".join(value),
        )
        for each in plan.changes
        for column, value in each.values.items()
    }
    fill_in(viewer, values)
    return AuditRecord.objects.create(
        campaign=viewer.campaign,
        actor=viewer.member,
        action="registration.imported",
        summary=f"Imported registrations for {file.event}: {plan.summary}",
    )


def _columns(viewer: Viewer, event: Event) -> list[tables.Column]:
    viewer.require(Role.STAFF)
    return [*COLUMNS, *map(tables.Column, field_columns(viewer, event))]


class _Planner:
    def __init__(self, viewer: Viewer, event: Event, table: tables.Table) -> None:
        self._table, self._people = table, People(viewer.campaign)
        self._roll = Roll(viewer, event, self._people.members)
        self._plan = RegistrationPlan(notices=list(table.notices))
        given = {k: v for k, v in field_columns(viewer, event).items() if k in table.columns}
        rights = Rights(viewer)
        self._fields = {heading: each for heading, each in given.items() if rights.keeps(each)}
        self._answers = Answers(list(self._fields.values()), event.registrations.all())
        self._date_orders = {
            column: evident_order(record.cells[heading] for record in table.records)
            for heading, column in self._fields.items()
        }
        if withheld := listed(tables.quote(each) for each in given if each not in self._fields):
            advice = whom_to_ask(viewer.campaign)
            self._plan.notices.append(f"These are private, and are not read: {withheld}. {advice}")

    def plan(self) -> RegistrationPlan:
        plan, read = self._plan, dict[Member, RegistrationChange]()
        for record in self._table.records:
            if record.faults:
                plan.errors[record.row] = list(record.faults)
                continue
            with self._reading(record.row):
                player = self._people.player(record.cells)
                if player in read:
                    raise ValueError(f"{player} is in row {read[player].row} too. Keep only one.")
                read[player] = self._read(record, player)
        for change in sorted(read.values(), key=lambda x: _TURNS.index(x.details.get("state"))):
            if change.row not in plan.errors:
                with self._reading(change.row):
                    self._compare(change)
        plan.errors = dict(sorted(plan.errors.items()))
        return plan

    def _read(self, record: tables.Record, player: Member) -> RegistrationChange:
        change = RegistrationChange(record.row, player.name, player, self._roll.of(player))
        readers = {"crew": read_yes_or_no, "state": read_state, "owed": read_owed}
        for column, read in readers.items():
            if cell := record.cells.get(column):
                with self._reading(record.row, column):
                    change.details["is_crew" if column == "crew" else column] = read(cell)
        with self._reading(record.row, "character"):
            change.details |= self._people.part(player, record.cells.get("character", ""))
        if stored := change.stored:
            # What a file only repeats is not staff's decision, so it fixes no price or place.
            for name in ("state", "owed"):
                if change.details.get(name) == getattr(stored, name):
                    del change.details[name]
        for heading, asked in self._fields.items():
            with self._reading(record.row, heading):
                self._read_value(change, asked, record.cells[heading])
        return change

    def _read_value(self, change: RegistrationChange, column: Field, cell: str) -> None:
        held = self._answers.value(column, change.stored) if change.stored else []
        old = kinds.in_words(column, held)
        # What is stored reads as itself, even if it is "None" or "1.125".
        if cell == tables.tidy(old):
            return
        if (value := read_value(column, cell, self._date_orders[column])) == held:
            return
        for choice in kinds.chosen(column, value):
            if choice.is_removed and str(choice.uuid) not in held:
                raise ValueError(f"{choice} is no longer offered.")
        change.values[column] = value
        loss = "" if value else "erased"
        change.differences.append(Difference(column.name, old, kinds.in_words(column, value), loss))

    def _compare(self, change: RegistrationChange) -> None:
        before, after = change.stored, self._roll.change(change.player, change.details)
        old, new = _in_words(before), _in_words(after)
        is_dropped = before is not None and before.state != after.state and not after.is_coming
        loss = "loses their place" if is_dropped and not (before and before.is_withdrawn) else ""
        change.differences[:0] = [
            Difference(name, old.get(name, ""), words, loss if name == "state" else "")
            for name, words in new.items()
            if words != old.get(name)
        ]
        change.part = new["coming as"]
        if after.state == State.WAITING and new["state"] != old.get("state"):
            change.warning = "The event is full, so they join the end of the waiting list."
        if change.differences:
            self._plan.changes.append(change)
        else:
            self._plan.unchanged += 1

    @contextmanager
    def _reading(self, row: int, column: str = "") -> Iterator[None]:
        """Note what is wrong with a row, and go on."""
        try:
            yield
        except ValueError as error:
            fault = f"{column}: {error}" if column else str(error)
            self._plan.errors.setdefault(row, []).append(fault)
        except Refusal as refusal:
            faults = [
                f"{name.removeprefix('is_')}: {' '.join(why)}"
                for name, why in refusal.fields.items()
            ]
            self._plan.errors.setdefault(row, []).extend(faults or [refusal.message])


def _in_words(registration: Registration | None) -> dict[str, str]:
    if registration is None:
        return {}
    return {
        "coming as": registration.part,
        "state": registration.get_state_display(),
        "owed": str(registration.owed),
    }
