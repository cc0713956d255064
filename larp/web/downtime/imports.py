from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.tabular import LARGEST_FILE
from larp.web.forms import Values, form_page, posted, submit
from larp.web.pages import FORM, campaign_page, go, write
from larp.workflows.bga_import import MOST_NEW_ROWS, MOST_ROWS, import_bgas, preview_bgas, read_bgas
from larp.workflows.spreadsheets.files import require_whole_file
from larp.workflows.spreadsheets.uploads import get_upload, keep_upload


class FileForm(forms.Form):
    file = forms.FileField(
        help_text=f"CSV or XLSX, up to {MOST_ROWS:,} rows, of which {MOST_NEW_ROWS:,} may be new.",
        error_messages={"required": "Choose a file."},
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm"}),
    )


class CommitForm(forms.Form):
    previewed = forms.CharField(label="Preview", max_length=64)


@campaign_page(Role.STAFF, FORM)
def choose_file(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        data = values["file"].read(LARGEST_FILE + 1)
        read_bgas(viewer, data)
        return go(viewer, "preview-bgas", keep_upload(viewer, data))

    require_whole_file(int(request.META.get("CONTENT_LENGTH") or 0))
    form = FileForm(posted(request), request.FILES or None)
    return form_page(request, form, save, "downtime/import.html")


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
    context = {"plan": plan, "form": form, "count": viewer.campaign.count_bgas(len(plan.new))}
    return render(request, "downtime/preview.html", context, status=outcome)
