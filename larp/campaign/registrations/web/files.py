"""Importing and exporting an event's registrations."""

from functools import partial
from uuid import UUID

from django.http import FileResponse, HttpRequest, HttpResponse

from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.events.services import get_event
from larp.campaign.jobs.handover import move_to_worker
from larp.campaign.registrations.importing import MOST_ROWS, importer_for
from larp.campaign.registrations.table import field_columns, write_registrations
from larp.campaign.spreadsheets.downloads import attachment
from larp.campaign.spreadsheets.web.pages import ImportPages
from larp.campaign.web.pages import FORM, campaign_page


def _pages(event: Event) -> ImportPages:
    return ImportPages(
        importer_for(event),
        "File",
        f"{MOST_ROWS:,} rows",
        "registrations/import.html",
        "import-registrations",
        "registrations",
        ids=(event.uuid,),
    )


@campaign_page(Role.STAFF, FORM)
def choose_file(request: HttpRequest, viewer: Viewer, event_id: UUID) -> HttpResponse:
    event = get_event(viewer, event_id)
    return _pages(event).choose(request, viewer, event=event, columns=field_columns(viewer, event))


@campaign_page(Role.STAFF, FORM)
def preview(request: HttpRequest, viewer: Viewer, event_id: UUID, upload_id: UUID) -> HttpResponse:
    return _pages(get_event(viewer, event_id)).preview(request, viewer, upload_id)


@campaign_page(Role.STAFF)
def download(request: HttpRequest, viewer: Viewer, event_id: UUID, extension: str) -> FileResponse:
    move_to_worker(request, viewer)
    event, with_private = get_event(viewer, event_id), request.GET.get("private") == "yes"
    write = partial(write_registrations, viewer, event, extension, with_private=with_private)
    return attachment(viewer, "registrations", extension, write)
