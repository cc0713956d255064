"""BGAs from a spreadsheet. A preview only reads, and an import carries out the same plan."""

from dataclasses import dataclass, field

from django.utils.text import Truncator

from larp.base import tables
from larp.base.refusals import Refusal
from larp.base.transactions import writing
from larp.base.words import listed
from larp.campaign.campaigns.models import AuditRecord
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime.bga_rows import COLUMNS, RowPlanner
from larp.campaign.downtime.bgas import send_checked
from larp.campaign.downtime.models import Bga, Slot
from larp.campaign.downtime.projects import start_planned
from larp.campaign.spreadsheets import files
from larp.campaign.spreadsheets.importers import Importer
from larp.campaign.spreadsheets.plans import Difference, Plan, RowChange

MOST_ROWS = 2000
# Every other write waits while new rows are saved, and other processes give up after 10 s.
MOST_NEW_ROWS = 1000


@dataclass(frozen=True)
class BgaFile:
    table: tables.Table
    digest: str

    def __str__(self) -> str:
        # Part of an operation's fingerprint.
        return f"BGAs {self.digest}"


@dataclass
class NewBga(RowChange):
    bga: Bga
    slot: Slot

    @property
    def is_new(self) -> bool:
        return True

    @property
    def detail(self) -> str:
        return self.bga.get_kind_display()


@dataclass
class BgaPlan(Plan[NewBga]):
    # The rows that are here already.
    known: list[int] = field(default_factory=list)

    def effects(self) -> object:
        return [(each.row, each.bga.character_id, each.bga.import_key) for each in self.changes]


def bgas_layout(viewer: Viewer, data: bytes, options: files.Options = files.GUESSED) -> tables.Grid:
    viewer.require(Role.STAFF)
    return files.read_layout(data, COLUMNS, options)


def read_bgas(viewer: Viewer, data: bytes, options: files.Options = files.GUESSED) -> BgaFile:
    viewer.require(Role.STAFF)
    table = files.read_file(data, COLUMNS, options)
    if len(table.records) > MOST_ROWS:
        raise files.FileTooLarge(f"Import at most {MOST_ROWS:,} rows at a time.")
    return BgaFile(table, files.digest_of(data, options))


@writing()
def import_bgas(
    viewer: Viewer, file: BgaFile, *, allow_losses: bool = False, previewed: str | None = None
) -> AuditRecord:
    """Save every new row or none. `previewed` is the fingerprint of the plan that was agreed to."""
    plan = preview_bgas(viewer, file)
    plan.require_agreement(previewed, allow_losses=allow_losses)
    for each in plan.changes:
        if (project := each.bga.project) and not project.pk:
            start_planned(viewer, project)
        send_checked(viewer, each.bga, each.slot)
    summary = f"Imported {viewer.campaign.count_bgas(plan.added)}"
    return AuditRecord.objects.create(
        campaign=viewer.campaign, actor=viewer.member, action="bga.imported", summary=summary
    )


def preview_bgas(viewer: Viewer, file: BgaFile) -> BgaPlan:
    """What importing the file would do. It takes no lock."""
    planner, plan, errors = RowPlanner(viewer), BgaPlan(), dict[int, str]()
    # Rows that name their event go first, so that no other row claims what they match.
    for record in sorted(file.table.records, key=lambda each: not each.cells.get("event")):
        try:
            planned = planner.plan(record)
        except Refusal as refusal:
            faults = [f"{_column(name)}: {' '.join(why)}" for name, why in refusal.fields.items()]
            errors[record.row] = " ".join(faults) or refusal.message
        else:
            if planned:
                plan.changes.append(_change(record.row, *planned))
            else:
                plan.known.append(record.row)
        if len(plan.changes) + len(errors) > MOST_NEW_ROWS:
            split = f"Import at most {MOST_NEW_ROWS:,} new rows at a time, so split the file."
            errors[record.row] = f"Reading stopped here. {split}"
            break
    errors |= planner.doubts()
    plan.errors = {row: [why] for row, why in sorted(errors.items())}
    plan.known = [row for row in plan.known if row not in errors]
    plan.unchanged, plan.notices = len(plan.known), list(file.table.notices)
    if plan.known:
        plan.notices.append(
            f"Here already, and passed over: row{'s' * (plan.unchanged > 1)} "
            f"{listed(map(str, plan.known))}. If one is new and only repeats an earlier event's "
            "words, name its event in an “event” column."
        )
    return plan


def _change(row: int, bga: Bga, slot: Slot) -> NewBga:
    subject = (bga.project.subject or bga.project.name) if bga.project else bga.subject
    cells = {"subject": subject, "with": bga.partner, "text": Truncator(bga.text).chars(300)}
    shown = [Difference(column, "", str(cell)) for column, cell in cells.items() if cell]
    return NewBga(row, bga.character.name, bga, slot, differences=shown)


def _column(field_name: str) -> str:
    return "formula" if field_name in ("project", "subject") else field_name


IMPORTER = Importer("row", bgas_layout, read_bgas, preview_bgas, import_bgas)
