from dataclasses import dataclass
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dueling.rules.duelist import MOST_FORMULAS
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.grimoire.icons import FORMULA_ICONS
from larp.tabular import LARGEST_FILE, MOST_ROWS
from larp.web.forms import Values, form_page, posted, submit
from larp.web.pages import FORM, PAGE_SIZE, campaign_page, go, write
from larp.workflows.spreadsheets.files import require_whole_file
from larp.workflows.spreadsheets.importers import IMPORTERS
from larp.workflows.spreadsheets.uploads import get_upload, keep_upload


def _file_field(label: str, most_rows: int) -> forms.FileField:
    return forms.FileField(
        label=label,
        help_text=f"CSV or XLSX, up to {LARGEST_FILE >> 20} MB and {most_rows:,} rows.",
        error_messages={"required": "Choose a file."},
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm"}),
    )


class FileForm(forms.Form):
    file = _file_field("Roster file", MOST_ROWS)


class FormulaFileForm(forms.Form):
    file = _file_field("File of formulas", MOST_FORMULAS)


class CommitForm(forms.Form):
    previewed = forms.CharField(label="Preview", max_length=64)
    allow_losses = forms.BooleanField(required=False)


@dataclass(frozen=True)
class _Pages:
    form: type[forms.Form]
    template: str
    # The route of the first page. The preview's has "-preview" after it.
    route: str


_PAGES = {
    "characters": _Pages(FileForm, "spreadsheets/import.html", "import"),
    "formulas": _Pages(FormulaFileForm, "spreadsheets/formulas.html", "import-formulas"),
}


@campaign_page(Role.STAFF, FORM)
def choose_file(request: HttpRequest, viewer: Viewer, table: str = "characters") -> HttpResponse:
    pages = _PAGES[table]

    def save(values: Values) -> HttpResponse:
        data = values["file"].read(LARGEST_FILE + 1)
        IMPORTERS[table].read(viewer, data)
        return go(viewer, f"{pages.route}-preview", keep_upload(viewer, data))

    require_whole_file(int(request.META.get("CONTENT_LENGTH") or 0))
    form = pages.form(posted(request), request.FILES or None)
    return form_page(request, form, save, pages.template, route=pages.route, icons=FORMULA_ICONS)


@campaign_page(Role.STAFF, FORM)
def preview(
    request: HttpRequest, viewer: Viewer, upload_id: UUID, table: str = "characters"
) -> HttpResponse:
    importer, pages = IMPORTERS[table], _PAGES[table]
    file = importer.read(viewer, get_upload(viewer, upload_id))

    def save(values: Values) -> HttpResponse:
        record = write(request, importer.commit, viewer, file, **values)
        messages.success(request, f"{record.summary}.")
        return go(viewer, table)

    form = CommitForm(posted(request))
    outcome = submit(form, save)
    if isinstance(outcome, HttpResponse):
        return outcome
    plan = importer.plan(viewer, file)
    # Whatever deserves a second look comes first.
    changes = sorted(plan.changes, key=lambda each: (not each.losses, not each.warning))
    context = {
        "plan": plan,
        "page": Paginator(changes, PAGE_SIZE).get_page(request.GET.get("page")),
        "form": form,
        "file_form": pages.form(),
        "route": pages.route,
        "noun": importer.noun,
    }
    return render(request, "spreadsheets/preview.html", context, status=outcome)
