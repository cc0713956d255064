"""Where a site keeps its database and secret key. Needs no Django, since settings need it."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs

DATABASE_FILE = "bonecaster.sqlite3"
SECRET_KEY_FILE = "secret-key"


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
        with tempfile.TemporaryFile(dir=folder):
            pass
        if not (folder / SECRET_KEY_FILE).exists() or not read_secret_key(folder):
            _write_secret_key(folder)
    except OSError as error:
        raise DataFolderError(
            f"Cannot write to the data folder {folder} ({error.strerror}): "
            "set BONECASTER_DATA to a folder that you can write to."
        ) from error
    return folder


def read_secret_key(folder: Path) -> str:
    return (folder / SECRET_KEY_FILE).read_text(encoding="latin-1").strip()


def _write_secret_key(folder: Path) -> None:
    # Renamed into place, so that a power cut cannot leave half a key. mkstemp makes it private.
    descriptor, draft = tempfile.mkstemp(dir=folder)
    with os.fdopen(descriptor, "w", encoding="ascii") as file:
        file.write(secrets.token_urlsafe(50))
        file.flush()
        os.fsync(descriptor)
    Path(draft).replace(folder / SECRET_KEY_FILE)
