"""A job's progress, and a wish to cancel it. They are files, which every process can see."""

import json
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from uuid import UUID

from larp.base.jobs.folders import jobs_folder

_REPORT_SECONDS = 0.1
# How long a page has to learn that its job was cancelled.
_KEPT_SECONDS = 60


class State(StrEnum):
    # Not yet begun, or over.
    NONE = "none"
    WAITING = "waiting"
    RUNNING = "running"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class Progress:
    state: State = State.NONE
    done: int = 0
    total: int = 0
    doing: str = ""


class Cancelled(BaseException):
    """Like KeyboardInterrupt, it passes every view, and rolls back a transaction on its way."""


class Tracker:
    """For one job of one asker. On a full disk the job goes on, with no progress to show."""

    def __init__(self, asker: UUID, job_id: UUID) -> None:
        self._file = jobs_folder() / f"{asker}-{job_id}.json"
        self._wish = self._file.with_suffix(".cancel")
        self._reported, self._doing = 0.0, ""

    def read(self) -> Progress:
        try:
            return Progress(**json.loads(self._file.read_bytes()))
        except (OSError, ValueError):
            return Progress()

    def cancel(self) -> None:
        if self.read().state in (State.WAITING, State.RUNNING):
            self._wish.touch()

    def require_wanted(self) -> None:
        if self._wish.exists():
            raise Cancelled

    def begin(self) -> None:
        _delete(self._wish)
        self._write(Progress(State.WAITING))

    def report(self, done: int, total: int, doing: str) -> None:
        """Record how far the work has come, or raise `Cancelled`."""
        self.require_wanted()
        if doing != self._doing or time.monotonic() - self._reported > _REPORT_SECONDS:
            self._reported, self._doing = time.monotonic(), doing
            self._write(Progress(State.RUNNING, done, total, doing))

    def end(self) -> None:
        _delete(self._file)
        _delete(self._wish)

    def note_cancelled(self, message: str) -> None:
        with suppress(OSError):
            for file in jobs_folder().glob("*.json"):
                is_old = time.time() - file.stat().st_mtime > _KEPT_SECONDS
                if is_old and json.loads(file.read_bytes())["state"] == State.CANCELLED:
                    _delete(file)
        self._write(Progress(State.CANCELLED, doing=message))

    def _write(self, progress: Progress) -> None:
        draft = self._file.with_suffix(".part")
        try:
            draft.parent.mkdir(exist_ok=True)
            draft.write_text(json.dumps(asdict(progress)), encoding="utf-8")
            draft.replace(self._file)
        except OSError:
            _delete(draft)


def _delete(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
