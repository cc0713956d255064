from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.tabular import LARGEST_FILE, MOST_ROWS
from larp.web.forms import Values, form_page, posted, submit
from larp.web.pages import FORM, PAGE_SIZE, campaign_page, go, write
from larp.workflows.spreadsheets.importing import import_roster
from larp.workflows.spreadsheets.planning import plan_import
from larp.workflows.spreadsheets.roster_file import read_roster, require_whole_file
from larp.workflows.spreadsheets.uploads import get_upload, keep_upload


class FileForm(forms.Form):
    file = forms.FileField(
        label="Roster file",
        help_text=f"CSV or XLSX, up to {LARGEST_FILE >> 20} MB and {MOST_ROWS:,} rows.",
        error_messages={"required": "Choose a file."},
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm"}),
    )


class CommitForm(forms.Form):
    previewed = forms.CharField(label="Preview", max_length=64)
    allow_losses = forms.BooleanField(required=False)


@campaign_page(Role.STAFF, FORM)
def choose_file(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        data = values["file"].read(LARGEST_FILE + 1)
        read_roster(viewer, data)
        return go(viewer, "import-preview", keep_upload(viewer, data))

    require_whole_file(int(request.META.get("CONTENT_LENGTH") or 0))
    form = FileForm(posted(request), request.FILES or None)
    return form_page(request, form, save, "spreadsheets/import.html")


@campaign_page(Role.STAFF, FORM)
def preview(request: HttpRequest, viewer: Viewer, upload_id: UUID) -> HttpResponse:
    roster = read_roster(viewer, get_upload(viewer, upload_id))

    def save(values: Values) -> HttpResponse:
        record = write(request, import_roster, viewer, roster, **values)
        messages.success(request, f"{record.summary}.")
        return go(viewer, "characters")

    form = CommitForm(posted(request))
    outcome = submit(form, save)
    if isinstance(outcome, HttpResponse):
        return outcome
    plan = plan_import(viewer, roster)
    # Whatever deserves a second look comes first.
    changes = sorted(plan.changes, key=lambda each: (not each.losses, not each.warning))
    context = {
        "plan": plan,
        "page": Paginator(changes, PAGE_SIZE).get_page(request.GET.get("page")),
        "form": form,
        "file_form": FileForm(),
    }
    return render(request, "spreadsheets/preview.html", context, status=outcome)
