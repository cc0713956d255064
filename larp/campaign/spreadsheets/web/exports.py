from functools import partial

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields.access import is_reader
from larp.campaign.jobs.handover import move_to_worker, prepare_worker
from larp.campaign.spreadsheets.downloads import attachment
from larp.campaign.spreadsheets.exports import write_export
from larp.campaign.web.pages import campaign_page

_TABLES = {
    "characters": "Every sheet and every player, with staff notes. Edit it and import it again.",
    "formulas": "Every formula, secret ones too. Edit them and import them again, as errata.",
    "rituals": "Every ritual, secret ones too, with its full text.",
    "spells": "Every spell, secret ones too, with its full text.",
    "skills": "Every skill, with its ranks and prerequisites.",
    "fields": "How each field is defined. What it holds is in the roster.",
    "ledger": "Every spend, award and undo, with who, when and why.",
    "attendance": "Who checked in and out at each event.",
}


@campaign_page(Role.STAFF)
def export_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    prepare_worker(request)
    return render(
        request, "spreadsheets/exports.html", {"tables": _TABLES, "is_reader": is_reader(viewer)}
    )


@campaign_page(Role.STAFF)
def download(request: HttpRequest, viewer: Viewer, table: str, extension: str) -> FileResponse:
    move_to_worker(request, viewer)
    with_private = request.GET.get("private") == "yes"
    write = partial(write_export, viewer, table, extension, with_private=with_private)
    return attachment(viewer, table, extension, write)
