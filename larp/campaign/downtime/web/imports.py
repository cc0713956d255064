from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime.bga_import import (
    MOST_NEW_ROWS,
    MOST_ROWS,
    import_bgas,
    preview_bgas,
    read_bgas,
)
from larp.campaign.spreadsheets.uploads import get_upload
from larp.campaign.spreadsheets.web.upload_form import Chooser
from larp.campaign.web.forms import Values, posted, submit
from larp.campaign.web.pages import FORM, campaign_page, go, write

_CHOOSER = Chooser(
    "File",
    f"{MOST_ROWS:,} rows, of which {MOST_NEW_ROWS:,} may be new",
    "downtime/import.html",
    "import-bgas",
    "preview-bgas",
)


class CommitForm(forms.Form):
    previewed = forms.CharField(label="Preview", max_length=64)


@campaign_page(Role.STAFF, FORM)
def choose_file(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _CHOOSER.page(request, viewer, read_bgas)


@campaign_page(Role.STAFF, FORM)
def preview(request: HttpRequest, viewer: Viewer, upload_id: UUID) -> HttpResponse:
    file = read_bgas(viewer, get_upload(viewer, upload_id))

    def save(values: Values) -> HttpResponse:
        write(request, import_bgas, viewer, file, **values)
        messages.success(request, "Imported. They are in the queue.")
        return go(viewer, "bga-queue")

    form = CommitForm(posted(request))
    outcome = submit(form, save)
    if isinstance(outcome, HttpResponse):
        return outcome
    plan = preview_bgas(viewer, file)
    context = {
        "plan": plan,
        "errors": [(row, [message]) for row, message in plan.errors],
        "count": viewer.campaign.count_bgas(len(plan.new)),
        "form": form,
        "file_form": _CHOOSER.form(),
        "route": _CHOOSER.route,
    }
    return render(request, "downtime/preview.html", context, status=outcome)
