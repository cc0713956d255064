"""What can be imported. Pages, the API and the command take each through the same steps."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from larp.campaign.campaigns.models import AuditRecord
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.spreadsheets.catalogue_import import (
    import_catalogue,
    plan_catalogue,
    read_catalogue,
)
from larp.campaign.spreadsheets.catalogues import CATALOGUES
from larp.campaign.spreadsheets.formula_file import read_formulas
from larp.campaign.spreadsheets.formula_import import import_formulas, plan_formulas
from larp.campaign.spreadsheets.plans import Plan
from larp.campaign.spreadsheets.roster_file import read_roster
from larp.campaign.spreadsheets.roster_import import import_roster
from larp.campaign.spreadsheets.roster_plan import plan_import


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
    **{
        table: Importer(kind.noun, partial(read_catalogue, kind), plan_catalogue, import_catalogue)
        for table, kind in CATALOGUES.items()
    },
}
