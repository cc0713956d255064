from uuid import UUID

from django.http import HttpRequest, HttpResponse

from dueling.rules.duelist import MOST_FORMULAS
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.icons import FORMULA_ICONS
from larp.campaign.learning.catalogue import MOST_ABILITIES
from larp.campaign.spreadsheets.catalogues import CATALOGUES
from larp.campaign.spreadsheets.importers import IMPORTERS
from larp.campaign.spreadsheets.roster.file import MOST_ROSTER_ROWS
from larp.campaign.spreadsheets.web.pages import ImportPages
from larp.campaign.web.pages import FORM, campaign_page

_PAGES = {
    table: ImportPages(
        IMPORTERS[table], label, f"{most:,} rows", f"spreadsheets/{template}.html", route, table
    )
    for table, label, most, template, route in (
        ("characters", "Roster file", MOST_ROSTER_ROWS, "import", "import"),
        ("formulas", "File of formulas", MOST_FORMULAS, "formulas", "import-formulas"),
        *((x, f"File of {x}", MOST_ABILITIES, "catalogue", f"import-{x}") for x in CATALOGUES),
    )
}


@campaign_page(Role.STAFF, FORM)
def choose_file(request: HttpRequest, viewer: Viewer, table: str = "characters") -> HttpResponse:
    columns = CATALOGUES[table](viewer).columns() if table in CATALOGUES else ()
    return _PAGES[table].choose(request, viewer, table=table, columns=columns, icons=FORMULA_ICONS)


@campaign_page(Role.STAFF, FORM)
def preview(
    request: HttpRequest, viewer: Viewer, upload_id: UUID, table: str = "characters"
) -> HttpResponse:
    return _PAGES[table].preview(request, viewer, upload_id)
