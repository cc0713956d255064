from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dueling.rules.duelist import MOST_FORMULAS
from larp.base.tables import MOST_ROWS
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.icons import FORMULA_ICONS
from larp.campaign.learning.catalogue import MOST_ABILITIES
from larp.campaign.spreadsheets.catalogues import CATALOGUES
from larp.campaign.spreadsheets.importers import IMPORTERS
from larp.campaign.spreadsheets.uploads import get_upload
from larp.campaign.spreadsheets.web.upload_form import Chooser
from larp.campaign.web.forms import Values, posted, submit
from larp.campaign.web.pages import FORM, PAGE_SIZE, campaign_page, go, write

_CHOOSERS = {
    "characters": Chooser(
        "Roster file", f"{MOST_ROWS:,} rows", "spreadsheets/import.html", "import", "import-preview"
    ),
    "formulas": Chooser(
        "File of formulas",
        f"{MOST_FORMULAS:,} rows",
        "spreadsheets/formulas.html",
        "import-formulas",
        "import-formulas-preview",
    ),
    **{
        table: Chooser(
            f"File of {table}",
            f"{MOST_ABILITIES:,} rows",
            "spreadsheets/catalogue.html",
            f"import-{table}",
            f"import-{table}-preview",
        )
        for table in CATALOGUES
    },
}


class CommitForm(forms.Form):
    previewed = forms.CharField(label="Preview", max_length=64)
    allow_losses = forms.BooleanField(required=False)


@campaign_page(Role.STAFF, FORM)
def choose_file(request: HttpRequest, viewer: Viewer, table: str = "characters") -> HttpResponse:
    columns = CATALOGUES[table](viewer).columns() if table in CATALOGUES else ()
    context = {"table": table, "columns": columns, "icons": FORMULA_ICONS}
    return _CHOOSERS[table].page(request, viewer, IMPORTERS[table].read, **context)


@campaign_page(Role.STAFF, FORM)
def preview(
    request: HttpRequest, viewer: Viewer, upload_id: UUID, table: str = "characters"
) -> HttpResponse:
    importer, chooser = IMPORTERS[table], _CHOOSERS[table]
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
        "file_form": chooser.form(),
        "route": chooser.route,
        "noun": importer.noun,
    }
    return render(request, "spreadsheets/preview.html", context, status=outcome)
