"""The first page of any import, which takes the file and leads to its preview."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from larp.base.tables import LARGEST_FILE
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.spreadsheets.files import require_whole_file
from larp.campaign.spreadsheets.uploads import keep_upload
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import go


@dataclass(frozen=True)
class Chooser:
    """What spreadsheets/choose.html draws."""

    label: str
    # Such as "20,000 rows".
    most: str
    template: str
    route: str
    preview_route: str

    def form(self, data: Any = None, files: Any = None) -> forms.Form:
        form = forms.Form(data, files)
        form.fields["file"] = forms.FileField(
            label=self.label,
            help_text=f"CSV, XLSX, XLS or ODS, up to {LARGEST_FILE >> 20} MB and {self.most}.",
            error_messages={"required": "Choose a file."},
            widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods"}),
        )
        return form

    def page(
        self,
        request: HttpRequest,
        viewer: Viewer,
        read: Callable[[Viewer, bytes], object],
        **context: object,
    ) -> HttpResponse:
        """`read` refuses a file that cannot be previewed."""

        def save(values: Values) -> HttpResponse:
            data = values["file"].read(LARGEST_FILE + 1)
            read(viewer, data)
            return go(viewer, self.preview_route, keep_upload(viewer, data))

        require_whole_file(int(request.META.get("CONTENT_LENGTH") or 0))
        form = self.form(posted(request), request.FILES or None)
        return form_page(request, form, save, self.template, route=self.route, **context)
