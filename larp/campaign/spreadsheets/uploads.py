"""Files that wait between their preview and their import. They are too large for a session."""

import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from uuid import UUID, uuid4

from django.conf import settings

from larp.base.refusals import Refusal, Unavailable
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer

_KEPT_FOR = timedelta(days=1)
_MOST_KEPT = 20


class UploadGone(Refusal):
    status = 404

    def __init__(self) -> None:
        super().__init__("not_found", "That file is no longer kept. Choose it again to import it.")


def keep_upload(viewer: Viewer, data: bytes) -> UUID:
    upload_id = uuid4()
    path = _path(viewer, upload_id)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _discard_old(path.parent)
        path.write_bytes(data)
    except OSError as error:
        message = f"Cannot keep the file in the data folder: {error.strerror}."
        raise Unavailable("storage_unavailable", message) from error
    return upload_id


def get_upload(viewer: Viewer, upload_id: UUID) -> bytes:
    try:
        return _path(viewer, upload_id).read_bytes()
    except FileNotFoundError:
        raise UploadGone from None


def _path(viewer: Viewer, upload_id: UUID) -> Path:
    viewer.require(Role.STAFF)
    # Not by slug: Windows allows no folder called "con" or "aux".
    return Path(settings.DATA_FOLDER, "uploads", str(viewer.campaign.pk), str(upload_id))


def _discard_old(folder: Path) -> None:
    # Another request may be discarding them too, or reading one, which Windows will not delete.
    with suppress(FileNotFoundError, PermissionError):
        ages = sorted((time.time() - path.stat().st_mtime, path) for path in folder.iterdir())
        for newer, (age, path) in enumerate(ages, 1):
            if newer >= _MOST_KEPT or age > _KEPT_FOR.total_seconds():
                path.unlink()
