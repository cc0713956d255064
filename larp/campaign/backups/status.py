"""How the last automatic backup went. It is a file, so that it can tell of a broken database."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from django.conf import settings

from larp.base.data_folder import replacing


@dataclass(frozen=True)
class Status:
    tried_at: datetime | None = None
    succeeded_at: datetime | None = None
    problem: str = ""
    # The change feed's newest id when it was tried.
    last_change: int = 0


# What a full disk would not take.
_unsaved: dict[Path, Status] = {}


def read_status() -> Status:
    if _file() in _unsaved:
        return _unsaved[_file()]
    try:
        values = json.loads(_file().read_bytes())
        for name in ("tried_at", "succeeded_at"):
            values[name] = values[name] and datetime.fromisoformat(values[name])
        return Status(**values)
    except (OSError, ValueError, TypeError, KeyError):
        return Status()


def record(status: Status) -> None:
    try:
        with replacing(_file()) as file:
            file.write(json.dumps(asdict(status), default=str).encode())
        _unsaved.pop(_file(), None)
    except OSError:
        _unsaved[_file()] = status


def is_recorded() -> bool:
    """Whether other processes can read the last status that this one recorded."""
    return _file() not in _unsaved


def _file() -> Path:
    return Path(settings.DATA_FOLDER) / "backup-status.json"
