from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils import timezone

from larp.campaign.backups import folders, services
from larp.campaign.backups.status import Status, is_recorded
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.jobs.handover import move_post_to_worker, move_to_worker, new_spool
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, go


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
    move_post_to_worker(request, viewer)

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
    move_to_worker(request, viewer)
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
    if not status.problem:
        messages.success(request, "Backed up.")
    elif not is_recorded():
        # Otherwise the banner tells of it. The next page comes from another process.
        messages.error(request, status.problem)
    return go(viewer, "backups")
