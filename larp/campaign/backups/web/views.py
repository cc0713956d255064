from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone

from larp.campaign.backups import folders, services
from larp.campaign.backups.status import Status, record
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.jobs.handover import move_to_worker, new_spool, prepare_worker
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, go

_STATUS_HEADER = "Backup-Status"


class FolderForm(forms.Form):
    folder = forms.CharField(
        label="Folder on the computer that runs the site",
        max_length=1000,
        required=False,
        help_text="Its whole path, such as /media/me/STICK, /Volumes/STICK or E:\\. "
        "Leave it empty to keep backups on that computer alone.",
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )


@campaign_page(Role.ORGANISER, FORM)
def backups(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    services.require_keeper(viewer)
    if request.method == "POST":
        move_to_worker(request, viewer, on_reply=_adopt_status)
    prepare_worker(request)

    def save(values: Values) -> HttpResponse:
        return _report(request, viewer, services.choose_folder(viewer, values["folder"]))

    folder = folders.chosen_folder()
    return form_page(
        request,
        FolderForm(posted(request), initial={"folder": folder}),
        save,
        "backups/backups.html",
        folder=folder,
        local_folder=folders.local_folder(),
        drives=[drive for drive in folders.removable_drives() if drive != folder],
    )


@campaign_page(Role.ORGANISER, BUTTON)
def back_up_now(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    services.require_keeper(viewer)
    move_to_worker(request, viewer, on_reply=_adopt_status)
    return _report(request, viewer, services.back_up_now(viewer))


@campaign_page(Role.ORGANISER, BUTTON)
def download(request: HttpRequest, viewer: Viewer) -> FileResponse:
    services.require_keeper(viewer)
    move_to_worker(request, viewer)
    services.download(viewer, file := new_spool())
    file.seek(0)
    name = f"bonecaster-{timezone.localtime():%Y%m%d-%H%M}.sqlite3"
    return FileResponse(
        file, as_attachment=True, filename=name, content_type="application/vnd.sqlite3"
    )


def _report(request: HttpRequest, viewer: Viewer, status: Status) -> HttpResponse:
    # The banner tells of a failure.
    if not status.problem:
        messages.success(request, "Backed up.")
    response = go(viewer, "backups")
    response[_STATUS_HEADER] = status.to_json()
    return response


def _adopt_status(response: HttpResponseBase) -> None:
    """Take the worker's word for how it went, since a full disk keeps that from the file."""
    if text := response.get(_STATUS_HEADER):
        del response[_STATUS_HEADER]
        record(Status.from_json(text))
