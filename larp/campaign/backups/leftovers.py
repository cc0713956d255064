"""A server that is killed during a backup leaves a copy of the whole database behind."""

import shutil
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from larp.base.data_folder import DRAFT_PREFIX, DRAFT_SUFFIX
from larp.campaign.backups.databases import SCRATCH_PREFIX
from larp.campaign.backups.errors import BackupError
from larp.campaign.backups.folders import chosen_folder, local_folder

# A younger one may belong to a command that is still running.
_ABANDONED_SECONDS = 3600


def remove_leftovers() -> None:
    with suppress(OSError, BackupError):
        for scratch in _abandoned(settings.DATA_FOLDER, f"{SCRATCH_PREFIX}*"):
            shutil.rmtree(scratch, ignore_errors=True)
        for folder in filter(None, (local_folder(), chosen_folder())):
            for draft in _abandoned(folder, f"{DRAFT_PREFIX}*{DRAFT_SUFFIX}"):
                draft.unlink()


def _abandoned(folder: Path, pattern: str) -> list[Path]:
    latest = time.time() - _ABANDONED_SECONDS
    return [path for path in folder.glob(pattern) if path.stat().st_mtime < latest]
