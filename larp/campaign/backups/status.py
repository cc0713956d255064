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

    def to_json(self) -> str:
        return json.dumps(asdict(self), default=str)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Status":
        try:
            values = json.loads(text)
            for name in ("tried_at", "succeeded_at"):
                values[name] = values[name] and datetime.fromisoformat(values[name])
            return cls(**values)
        except (ValueError, TypeError, KeyError):
            return cls()


# What a full disk would not take, by the file and what it held then. So a later status from
# another process takes its place.
_unsaved: dict[tuple[Path, bytes], Status] = {}


def read_status() -> Status:
    stored = _stored()
    return _unsaved.get((_file(), stored)) or Status.from_json(stored)


def record(status: Status) -> None:
    key = _file(), _stored()
    try:
        with replacing(_file()) as file:
            file.write(status.to_json().encode())
        _unsaved.pop(key, None)
    except OSError:
        _unsaved[key] = status


def _stored() -> bytes:
    try:
        return _file().read_bytes()
    except OSError:
        return b""


def _file() -> Path:
    return Path(settings.DATA_FOLDER) / "backup-status.json"
