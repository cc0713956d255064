"""Files that wait between their preview and their import. They are too large for a session."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from uuid import UUID, uuid4

from django.conf import settings

from larp.base.refusals import Refusal, Unavailable
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields.access import is_reader
from larp.campaign.spreadsheets.files import Options

_KEPT_FOR = timedelta(days=1)
_MOST_KEPT = 20
_OPTIONS = ".json"


class UploadGone(Refusal):
    status = 404

    def __init__(self) -> None:
        super().__init__("not_found", "That file is no longer kept. Choose it again to import it.")


def keep_upload(viewer: Viewer, data: bytes) -> UUID:
    upload_id, folder = uuid4(), _folder(viewer)
    with _storing():
        folder.mkdir(parents=True, exist_ok=True)
        _discard_old(folder)
        (folder / f"{upload_id}.{viewer.member.pk}").write_bytes(data)
    return upload_id


def get_upload(viewer: Viewer, upload_id: UUID) -> bytes:
    try:
        return require_upload(viewer, upload_id).read_bytes()
    except FileNotFoundError:
        raise UploadGone from None


def require_upload(viewer: Viewer, upload_id: UUID) -> Path:
    """A file may hold private values, so only its uploader and a reader can open it."""
    owner = "[0-9]*" if is_reader(viewer) else viewer.member.pk
    for path in _folder(viewer).glob(f"{upload_id}.{owner}"):
        return path
    raise UploadGone


def keep_options(viewer: Viewer, upload_id: UUID, options: Options) -> None:
    """Keep what was chosen on the preview of a file that `get_upload` gave."""
    with _storing():
        _options_path(viewer, upload_id).write_text(json.dumps(asdict(options)), encoding="utf-8")


def get_options(viewer: Viewer, upload_id: UUID) -> Options:
    try:
        return Options(**json.loads(_options_path(viewer, upload_id).read_bytes()))
    except (FileNotFoundError, ValueError):
        return Options(takes_suggestions=True)


def _folder(viewer: Viewer) -> Path:
    viewer.require(Role.STAFF)
    # Not by slug: Windows allows no folder called "con" or "aux".
    return Path(settings.DATA_FOLDER, "uploads", str(viewer.campaign.pk))


def _options_path(viewer: Viewer, upload_id: UUID) -> Path:
    return _folder(viewer) / f"{upload_id}{_OPTIONS}"


@contextmanager
def _storing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"Cannot keep the file in the data folder: {error.strerror}."
        raise Unavailable("storage_unavailable", message) from error


def _discard_old(folder: Path) -> None:
    # Another request may be discarding them too, or reading one, which Windows will not delete.
    with suppress(FileNotFoundError, PermissionError):
        files = [path for path in folder.iterdir() if path.suffix != _OPTIONS]
        ages = sorted((time.time() - path.stat().st_mtime, path) for path in files)
        for newer, (age, path) in enumerate(ages, 1):
            if newer >= _MOST_KEPT or age > _KEPT_FOR.total_seconds():
                path.with_suffix(_OPTIONS).unlink(missing_ok=True)
                path.unlink()
