"""BGAs from a spreadsheet. A preview only reads, and an import carries out the same plan."""

import hashlib
from dataclasses import dataclass, field

from larp.base import tables
from larp.base.refusals import Conflict, Refusal
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime.bga_rows import COLUMNS, RowPlanner, digest_of
from larp.campaign.downtime.bgas import send_checked
from larp.campaign.downtime.models import Bga, Slot
from larp.campaign.downtime.projects import start_planned
from larp.campaign.spreadsheets.files import FileTooLarge, read_file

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
class Plan:
    notices: list[str]
    new: list[tuple[int, Bga]] = field(default_factory=list)
    # By row, the slot that its new BGA takes.
    slots: dict[int, Slot] = field(default_factory=dict)
    known: list[int] = field(default_factory=list)
    errors: list[tuple[int, str]] = field(default_factory=list)

    @property
    def fingerprint(self) -> str:
        return digest_of([(row, bga.character_id, bga.import_key) for row, bga in self.new])

    def require_no_errors(self) -> None:
        if self.errors:
            fields = {f"row {row}": [message] for row, message in self.errors}
            raise Refusal("bad_rows", "Nothing was saved: some rows are wrong.", fields=fields)


def read_bgas(viewer: Viewer, data: bytes) -> BgaFile:
    viewer.require(Role.STAFF)
    table = read_file(data, COLUMNS)
    if len(table.records) > MOST_ROWS:
        raise FileTooLarge(f"Import at most {MOST_ROWS:,} rows at a time.")
    return BgaFile(table, hashlib.sha256(data).hexdigest())


@writing()
def import_bgas(viewer: Viewer, file: BgaFile, previewed: str | None = None) -> Campaign:
    """Save every new row or none. `previewed` is the fingerprint of the plan that was agreed to."""
    plan = preview_bgas(viewer, file)
    plan.require_no_errors()
    if previewed not in (None, plan.fingerprint):
        message = "Nothing was saved: the queue has changed since that preview. Check the new one."
        raise Conflict("stale_preview", message)
    for row, bga in plan.new:
        if bga.project and not bga.project.pk:
            start_planned(viewer, bga.project)
        send_checked(viewer, bga, plan.slots[row])
    if plan.new:
        viewer.audit("bga.imported", None, f"Imported {viewer.campaign.count_bgas(len(plan.new))}")
    return viewer.campaign


def preview_bgas(viewer: Viewer, file: BgaFile) -> Plan:
    """What importing the file would do. It takes no lock."""
    planner, plan = RowPlanner(viewer), Plan(list(file.table.notices))
    # Rows that name their event go first, so that no other row claims what they match.
    for record in sorted(file.table.records, key=lambda each: not each.cells.get("event")):
        try:
            planned = planner.plan(record)
        except Refusal as refusal:
            faults = [f"{_column(name)}: {' '.join(why)}" for name, why in refusal.fields.items()]
            plan.errors.append((record.row, " ".join(faults) or refusal.message))
        else:
            if planned:
                bga, plan.slots[record.row] = planned
                plan.new.append((record.row, bga))
            else:
                plan.known.append(record.row)
        if len(plan.new) + len(plan.errors) > MOST_NEW_ROWS:
            split = f"Import at most {MOST_NEW_ROWS:,} new rows at a time, so split the file."
            plan.errors.append((record.row, f"Reading stopped here. {split}"))
            break
    doubts = planner.doubts()
    plan.known = [row for row in plan.known if row not in doubts]
    plan.errors += doubts.items()
    plan.errors.sort()
    return plan


def _column(field_name: str) -> str:
    return "formula" if field_name in ("project", "subject") else field_name
