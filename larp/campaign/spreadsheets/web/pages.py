"""The two pages of any import: one takes the file, and one previews and saves it."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.refusals import Refusal
from larp.base.tables import LARGEST_FILE
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.jobs.handover import move_post_to_worker, move_to_worker
from larp.campaign.spreadsheets.files import FileTooLarge, UnreadableFile, require_whole_file
from larp.campaign.spreadsheets.importers import Importer
from larp.campaign.spreadsheets.plans import BadRows
from larp.campaign.spreadsheets.roster.changes import RosterPlan
from larp.campaign.spreadsheets.roster.file import Roster
from larp.campaign.spreadsheets.uploads import (
    get_options,
    get_upload,
    keep_options,
    keep_upload,
    require_upload,
)
from larp.campaign.spreadsheets.web.preview_form import PreviewForm
from larp.campaign.web.forms import Values, form_page, posted, submit
from larp.campaign.web.pages import PAGE_SIZE, go, page_url, was_sent_before, write


@dataclass(frozen=True)
class ImportPages:
    importer: Importer
    label: str
    # Such as "2,000 rows".
    most: str
    # It includes spreadsheets/choose.html.
    template: str
    # The preview's route is this, followed by "-preview".
    route: str
    # Where to go once the file is saved.
    done_route: str
    # What each of those routes takes after the slug, such as an event's id.
    ids: tuple[UUID, ...] = ()

    @property
    def preview_route(self) -> str:
        return f"{self.route}-preview"

    def choose(self, request: HttpRequest, viewer: Viewer, **context: object) -> HttpResponse:
        def save(values: Values) -> HttpResponse:
            data = values["file"].read(LARGEST_FILE + 1)
            self.importer.layout(viewer, data)
            return go(viewer, self.preview_route, *self.ids, keep_upload(viewer, data))

        require_whole_file(int(request.META.get("CONTENT_LENGTH") or 0))
        move_post_to_worker(request, viewer)
        form = self._file_form(posted(request), request.FILES or None)
        choose_url = page_url(viewer, self.route, *self.ids)
        return form_page(request, form, save, self.template, choose_url=choose_url, **context)

    def preview(self, request: HttpRequest, viewer: Viewer, upload_id: UUID) -> HttpResponse:
        require_upload(viewer, upload_id)
        move_to_worker(request, viewer)
        importer = self.importer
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
                return go(viewer, self.preview_route, *self.ids, upload_id)
            terms = {name: values[name] for name in ("previewed", "allow_losses")}
            try:
                record = write(request, importer.commit, viewer, file, **terms)
            except BadRows as refusal:
                refused.update(refusal.errors)
                raise Refusal(refusal.code, refusal.message) from refusal
            messages.success(request, f"{record.summary}.")
            return go(viewer, self.done_route, *self.ids)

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
            "file_form": self._file_form(),
            "choose_url": page_url(viewer, self.route, *self.ids),
            "noun": importer.noun,
        }
        return render(request, "spreadsheets/preview.html", context, status=outcome)

    def _file_form(self, data: Any = None, files: Any = None) -> forms.Form:
        form = forms.Form(data, files)
        form.fields["file"] = forms.FileField(
            label=self.label,
            help_text=f"CSV, XLSX, XLS or ODS, up to {LARGEST_FILE >> 20} MB and {self.most}.",
            error_messages={"required": "Choose a file."},
            widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods"}),
        )
        return form
