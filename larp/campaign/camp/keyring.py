"""The secrets of slips that were made at the other end of a trip.

The hosted site and the laptop each have a secret key of their own, which never travels. So each
sends its players' links along with the copy, and the other keeps them here, outside the database
and its backups. A slip is then the same wherever it is shown or printed.
"""

import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from uuid import UUID

from django.conf import settings

from larp.base.data_folder import replacing


def carried_secret(link_id: UUID) -> str:
    """The link's secret with its personal ending, or nothing if no trip brought it."""
    return _stored().get(str(link_id), "")


def keep(secrets: Mapping[str, str]) -> None:
    """Add secrets, by the ids of their links. Call it inside `writing()`."""
    merged = {**_stored(), **secrets}
    with replacing(_file()) as file:
        file.write(json.dumps(merged).encode())


def _stored() -> Mapping[str, str]:
    try:
        status = _file().stat()
    except FileNotFoundError:
        return {}
    return _read(_file(), (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=1)
def _read(path: Path, version: tuple[int, int]) -> Mapping[str, str]:
    """Read the file once for each version of it, which another worker may have written."""
    return dict(json.loads(path.read_bytes()))


def _file() -> Path:
    return Path(settings.DATA_FOLDER) / "carried-slips.json"
