"""Where backups are kept. The choice belongs to this computer, so it is not in the database."""

import os
import string
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from larp.base.data_folder import replacing
from larp.base.refusals import Invalid
from larp.campaign.backups import rotation
from larp.campaign.backups.errors import BackupError

# An unplugged stick can leave an empty folder of the same name on the laptop's own disk.
MARKER = "bonecaster-backups.txt"
_MARKER_TEXT = b"Bonecaster backs up here while this file exists.\nbonecaster restore FILE\n"
_LOCAL, _CHOICE = "backups", "backup-folder"


def local_folder() -> Path:
    folder = Path(settings.DATA_FOLDER) / _LOCAL
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise BackupError(f"Cannot write to {folder}: {error.strerror}.") from error
    return folder


def safety_backup(occasion: str) -> Path:
    """A name in the local folder that rotation leaves alone."""
    stamp = rotation.stamp(next_serial(), timezone.now())
    return local_folder() / f"before-{occasion}-{stamp}.sqlite3"


def next_serial() -> int:
    """The next backup's number. The stick counts too, so a second laptop goes on from it."""
    return rotation.next_serial(filter(None, (settings.DATA_FOLDER / _LOCAL, chosen_folder())))


def chosen_folder() -> Path | None:
    try:
        choice = (settings.DATA_FOLDER / _CHOICE).read_bytes()
    except FileNotFoundError:
        return None
    return Path(os.fsdecode(choice)) if choice else None


def choose_folder(text: str) -> None:
    """Store the folder for backups. With no text, they stay on this computer alone."""
    folder = _usable_folder(text) if text else ""
    try:
        with replacing(settings.DATA_FOLDER / _CHOICE) as file:
            file.write(os.fsencode(folder))
    except OSError as error:
        raise BackupError(f"Cannot write to the data folder: {error.strerror}.") from error


def require_plugged_in(folder: Path) -> None:
    with suppress(OSError):
        if (folder / MARKER).is_file():
            return
    raise BackupError(
        f"The backup folder {folder} is not there. Plug the stick in again, "
        "or have the site owner choose a folder."
    )


def removable_drives() -> list[Path]:
    """Where Linux, macOS and Windows put a USB stick."""
    if os.name == "nt":
        places = [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    else:
        places = []
        for pattern in ("media/*", "media/*/*", "run/media/*/*", "Volumes/*"):
            with suppress(OSError):
                places += Path("/").glob(pattern)
    return sorted(place for place in places if os.path.ismount(place) and os.access(place, os.W_OK))


def _usable_folder(text: str) -> Path:
    try:
        # Windows adds the quotes to a copied path.
        folder = Path(text.strip('"')).expanduser()
        if not folder.is_absolute():
            raise Invalid.field("folder", "Give the whole path, such as /media/me/STICK or E:\\.")
        if not folder.is_dir():
            raise Invalid.field("folder", "There is no such folder. Is the stick plugged in?")
        if folder.resolve().is_relative_to(Path(settings.STATIC_ROOT).resolve()):
            raise Invalid.field("folder", "Anyone can download from that folder. Choose another.")
        with replacing(folder / MARKER) as file:
            file.write(_MARKER_TEXT)
    except OSError as error:
        raise Invalid.field("folder", f"Cannot write there: {error.strerror}.") from error
    except (RuntimeError, ValueError) as error:
        raise Invalid.field("folder", "That is not the path of a folder.") from error
    return folder
