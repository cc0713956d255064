from dataclasses import dataclass
from uuid import UUID

from django.contrib import messages
from django.core.cache import cache
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from dueling.rules.duelist import MOST_FORMULAS
from larp.base.refusals import Refusal
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.icons import FORMULA_ICONS
from larp.campaign.learning.catalogue import MOST_ABILITIES
from larp.campaign.spreadsheets.catalogues import CATALOGUES
from larp.campaign.spreadsheets.files import FileTooLarge, UnreadableFile
from larp.campaign.spreadsheets.importers import IMPORTERS
from larp.campaign.spreadsheets.plans import BadRows
from larp.campaign.spreadsheets.roster.changes import RosterPlan
from larp.campaign.spreadsheets.roster.file import MOST_ROSTER_ROWS, Roster
from larp.campaign.spreadsheets.uploads import get_options, get_upload, keep_options
from larp.campaign.spreadsheets.web.preview_form import PreviewForm
from larp.campaign.spreadsheets.web.upload_form import Chooser
from larp.campaign.web.forms import Values, posted, submit
from larp.campaign.web.pages import FORM, PAGE_SIZE, campaign_page, go, was_sent_before, write

_CHOOSERS = {
    "characters": Chooser(
        "Roster file",
        f"{MOST_ROSTER_ROWS:,} rows",
        "spreadsheets/import.html",
        "import",
        "import-preview",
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
_PROGRESS_SECONDS = 600


@dataclass(frozen=True)
class _Progress:
    """How far the saving of a file has come, for the page that waits for it."""

    upload_id: UUID
    member_pk: int

    def __call__(self, done: int, total: int, doing: str) -> None:
        cache.set(self._key, {"done": done, "total": total, "doing": doing}, _PROGRESS_SECONDS)

    def read(self) -> dict[str, object]:
        return dict(cache.get(self._key, {}))

    @property
    def _key(self) -> str:
        return f"import:{self.upload_id}:{self.member_pk}"


@campaign_page(Role.STAFF, FORM)
def choose_file(request: HttpRequest, viewer: Viewer, table: str = "characters") -> HttpResponse:
    columns = CATALOGUES[table](viewer).columns() if table in CATALOGUES else ()
    context = {"table": table, "columns": columns, "icons": FORMULA_ICONS}
    return _CHOOSERS[table].page(request, viewer, IMPORTERS[table].layout, **context)


@campaign_page(Role.STAFF, FORM)
def preview(
    request: HttpRequest, viewer: Viewer, upload_id: UUID, table: str = "characters"
) -> HttpResponse:
    importer, chooser = IMPORTERS[table], _CHOOSERS[table]
    data, options = get_upload(viewer, upload_id), get_options(viewer, upload_id)
    try:
        file = importer.read(viewer, data, options)
    except (UnreadableFile, FileTooLarge) as refusal:
        # Another sheet or header row may yet do.
        file, plan, problems = None, None, [refusal.message]
    else:
        plan, problems = importer.plan(viewer, file), []
    grid = file.grid if isinstance(file, Roster) else importer.layout(viewer, data, options)
    roster_plan = plan if isinstance(plan, RosterPlan) else None
    form = PreviewForm(posted(request), grid, roster_plan)
    refused: dict[int, list[str]] = {}

    def save(values: Values) -> HttpResponse:
        chosen = options if was_sent_before(request) else form.applied_to(options)
        if chosen != options or values["only_preview"] or file is None:
            importer.layout(viewer, data, chosen)
            keep_options(viewer, upload_id, chosen)
            messages.info(request, "This preview follows your choices. Nothing is saved yet.")
            return go(viewer, chooser.preview_route, upload_id)
        terms = {name: values[name] for name in ("previewed", "allow_losses")}
        if roster_plan:
            terms["on_progress"] = _Progress(upload_id, viewer.member.pk)
        try:
            record = write(request, importer.commit, viewer, file, **terms)
        except BadRows as refusal:
            refused.update(refusal.errors)
            raise Refusal(refusal.code, refusal.message) from refusal
        messages.success(request, f"{record.summary}.")
        return go(viewer, table)

    outcome = submit(form, save)
    if isinstance(outcome, HttpResponse):
        return outcome
    # Whatever deserves a second look comes first.
    changes = sorted(plan.changes if plan else (), key=lambda x: (not x.losses, not x.warning))
    problems = roster_plan.problems if roster_plan else problems
    context = {
        "plan": plan,
        "problems": problems,
        "errors": refused or (roster_plan.mistakes if roster_plan else plan and plan.errors),
        "may_import": plan and plan.has_work and not (problems or refused or plan.errors),
        "page": Paginator(changes, PAGE_SIZE).get_page(request.GET.get("page")),
        "form": form,
        "file_form": chooser.form(),
        "route": chooser.route,
        "noun": importer.noun,
        "upload_id": upload_id,
    }
    return render(request, "spreadsheets/preview.html", context, status=outcome)


@campaign_page(Role.STAFF)
def progress(request: HttpRequest, viewer: Viewer, upload_id: UUID) -> HttpResponse:
    return JsonResponse(_Progress(upload_id, viewer.member.pk).read())
