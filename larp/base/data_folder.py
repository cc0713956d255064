"""Where a site keeps its database and secret key. Needs no Django, since settings need it."""

import errno
import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

import platformdirs

if sys.platform != "win32":
    import fcntl  # noqa: TID251

DATABASE_FILE = "bonecaster.sqlite3"
SECRET_KEY_FILE = "secret-key"
DRAFT_PREFIX, DRAFT_SUFFIX = ".bonecaster-", ".part"
_RENAME_PAUSES = (0.01, 0.05, 0.2, 0.5)


class DataFolderError(Exception):
    """The data folder cannot be used. The message is one sentence for a person."""


def select_demo() -> None:
    """Make this process use the demo's data. Call it before Django reads its settings."""
    os.environ["BONECASTER_DEMO"] = "1"


def is_demo() -> bool:
    return os.environ.get("BONECASTER_DEMO") == "1"


def data_folder() -> Path:
    chosen = os.environ.get("BONECASTER_DATA")
    root = Path(chosen) if chosen else platformdirs.user_data_path("bonecaster", appauthor=False)
    root = root.expanduser().absolute()
    return root / "demo" if is_demo() else root


def prepare_data_folder() -> Path:
    """Create the folder and its secret key if need be, and prove that it takes writes."""
    folder = data_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _require_writable(folder)
        if not (folder / SECRET_KEY_FILE).exists() or not read_secret_key(folder):
            with replacing(folder / SECRET_KEY_FILE) as file:
                file.write(secrets.token_urlsafe(50).encode())
    except OSError as error:
        raise DataFolderError(
            f"Cannot write to the data folder {folder} ({error.strerror}): "
            "set BONECASTER_DATA to a folder that you can write to."
        ) from error
    return folder


def _require_writable(folder: Path) -> None:
    """Prove that the folder takes writes. A full disk passes: the site can still be read."""
    try:
        with _draft_in(folder) as probe:
            _create(probe).close()
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise


def read_secret_key(folder: Path) -> str:
    return (folder / SECRET_KEY_FILE).read_text(encoding="latin-1").strip()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a private file and rename it into place, so that a power cut cannot leave half."""
    with _draft_in(path.parent) as draft:
        with _create(draft) as file:
            yield file
            file.flush()
            _flush(file.fileno())
        _rename(draft, path)
    _sync_name(path)


def move_into_place(draft: Path, path: Path) -> None:
    """As `replacing`, for a file that is written already. Both must be on one disk."""
    draft.chmod(0o600)
    with draft.open("r+b") as file:
        _flush(file.fileno())
    _rename(draft, path)
    _sync_name(path)


def _flush(descriptor: int) -> None:
    """Flush to the disk itself where it can, since macOS's `fsync` stops at the drive's cache."""
    if sys.platform != "win32" and hasattr(fcntl, "F_FULLFSYNC"):
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_name(path: Path) -> None:
    # The new name must reach the disk too. Windows cannot open a folder to ask for that.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _flush(folder)
        finally:
            os.close(folder)


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    # Not tempfile's: in a folder that Windows forbids, it tries billions of names before it fails.
    draft = folder / f"{DRAFT_PREFIX}{secrets.token_hex(8)}{DRAFT_SUFFIX}"
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _create(path: Path) -> BinaryIO:
    return open(path, "xb", opener=partial(os.open, mode=0o600))


def _rename(draft: Path, path: Path) -> None:
    """Rename, trying again while a reader or a virus scanner on Windows has either file open."""
    for pause in _RENAME_PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)
