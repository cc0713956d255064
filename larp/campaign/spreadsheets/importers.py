"""What can be imported. Pages, the API and the command take each through the same steps."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from larp.campaigns.models import AuditRecord
from larp.campaigns.viewer import Viewer
from larp.workflows.spreadsheets.formula_file import read_formulas
from larp.workflows.spreadsheets.formula_import import import_formulas, plan_formulas
from larp.workflows.spreadsheets.importing import import_roster
from larp.workflows.spreadsheets.planning import plan_import
from larp.workflows.spreadsheets.plans import Plan
from larp.workflows.spreadsheets.roster_file import read_roster


@dataclass(frozen=True)
class Importer:
    # What one row is.
    noun: str
    read: Callable[[Viewer, bytes], Any]
    # These two take what `read` returned.
    plan: Callable[[Viewer, Any], Plan[Any]]
    commit: Callable[..., AuditRecord]


IMPORTERS = {
    "characters": Importer("character", read_roster, plan_import, import_roster),
    "formulas": Importer("formula", read_formulas, plan_formulas, import_formulas),
}
