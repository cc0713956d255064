"""What the site owner does. Doing any of it twice is harmless, so none takes an operation id."""

import shutil
from typing import IO

from django.conf import settings

from larp.base.progress import hearing_progress
from larp.base.refusals import Forbidden
from larp.campaign.backups import automatic, folders
from larp.campaign.backups.snapshots import snapshot
from larp.campaign.backups.status import Status
from larp.campaign.campaigns.ownership import owns_site
from larp.campaign.campaigns.viewer import Viewer


def keeps_backups(viewer: Viewer) -> bool:
    """Whether the viewer is the site owner by password or, in the demo, its organiser."""
    return viewer.is_organiser and (settings.DEMO or owns_site(viewer))


def require_keeper(viewer: Viewer) -> None:
    if not keeps_backups(viewer):
        raise Forbidden("A backup holds every campaign, so this is for the site owner alone.")


def choose_folder(viewer: Viewer, folder: str) -> Status:
    """Choose where backups go, and prove it with one."""
    require_keeper(viewer)
    folders.choose_folder(folder)
    # The choice is saved, so it is too late to cancel.
    with hearing_progress(lambda *_: None):
        return automatic.back_up()


def back_up_now(viewer: Viewer) -> Status:
    require_keeper(viewer)
    return automatic.back_up()


def download(viewer: Viewer, file: IO[bytes]) -> None:
    require_keeper(viewer)
    with snapshot() as copy, copy.open("rb") as source:
        shutil.copyfileobj(source, file)
