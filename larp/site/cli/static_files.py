"""Collecting the styles and scripts, only when they have changed, so that it needs no room."""

import hashlib
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command

from larp.base.data_folder import replacing
from larp.site.cli.errors import CommandError


def collect_static_files() -> None:
    stamp = settings.DATA_FOLDER / "static-collected"
    with suppress(OSError):
        if stamp.read_bytes() == _fingerprint():
            return
    try:
        call_command("collectstatic", interactive=False, verbosity=0, skip_checks=True)
        with replacing(stamp) as file:
            file.write(_fingerprint())
    except OSError as error:
        raise CommandError(f"Cannot write to {settings.STATIC_ROOT}: {error.strerror}.") from error


def _fingerprint() -> bytes:
    """Of the sources' content, and of the names and sizes of what was made from them."""
    sources = sorted(
        (name, hashlib.sha256(Path(storage.path(name)).read_bytes()).hexdigest())
        for finder in get_finders()
        for name, storage in finder.list(None)
    )
    root = Path(settings.STATIC_ROOT)
    files = (path for path in root.rglob("*") if path.is_file())
    made = sorted((str(path.relative_to(root)), path.stat().st_size) for path in files)
    return hashlib.sha256(ascii((sources, made)).encode()).hexdigest().encode()
