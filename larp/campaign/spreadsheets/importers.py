"""What can be imported. Pages, the API and the command take each through the same steps."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from larp.base.tables import Grid
from larp.campaign.campaigns.models import AuditRecord
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.spreadsheets.catalogue_import import (
    catalogue_layout,
    import_catalogue,
    plan_catalogue,
    read_catalogue,
)
from larp.campaign.spreadsheets.catalogues import CATALOGUES
from larp.campaign.spreadsheets.formula_file import formulas_layout, read_formulas
from larp.campaign.spreadsheets.formula_import import import_formulas, plan_formulas
from larp.campaign.spreadsheets.plans import Plan
from larp.campaign.spreadsheets.roster.file import read_roster, roster_layout
from larp.campaign.spreadsheets.roster.plan import plan_import
from larp.campaign.spreadsheets.roster.saving import import_roster


@dataclass(frozen=True)
class Importer:
    # What one row is.
    noun: str
    # These two take a viewer, a file's bytes, and perhaps `Options`.
    layout: Callable[..., Grid]
    read: Callable[..., Any]
    # These two take what `read` returned.
    plan: Callable[[Viewer, Any], Plan[Any]]
    commit: Callable[..., AuditRecord]


IMPORTERS = {
    "characters": Importer("character", roster_layout, read_roster, plan_import, import_roster),
    "formulas": Importer("formula", formulas_layout, read_formulas, plan_formulas, import_formulas),
    **{
        table: Importer(
            kind.noun,
            partial(catalogue_layout, kind),
            partial(read_catalogue, kind),
            plan_catalogue,
            import_catalogue,
        )
        for table, kind in CATALOGUES.items()
    },
}
