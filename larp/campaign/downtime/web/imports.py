from uuid import UUID

from django.http import HttpRequest, HttpResponse

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime.bga_import import IMPORTER, MOST_NEW_ROWS, MOST_ROWS
from larp.campaign.spreadsheets.web.pages import ImportPages
from larp.campaign.web.pages import FORM, campaign_page

_MOST = f"{MOST_ROWS:,} rows, of which {MOST_NEW_ROWS:,} may be new"
_PAGES = ImportPages(IMPORTER, "File", _MOST, "downtime/import.html", "import-bgas", "bga-queue")


@campaign_page(Role.STAFF, FORM)
def choose_file(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _PAGES.choose(request, viewer)


@campaign_page(Role.STAFF, FORM)
def preview(request: HttpRequest, viewer: Viewer, upload_id: UUID) -> HttpResponse:
    return _PAGES.preview(request, viewer, upload_id)
