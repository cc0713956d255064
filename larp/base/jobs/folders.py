"""Where jobs keep their files. None outlasts the server's next start."""

import os
import shutil
from pathlib import Path

from django.conf import settings

SCRATCH_VARIABLE = "BONECASTER_SCRATCH"


def jobs_folder() -> Path:
    return Path(settings.DATA_FOLDER, "jobs")


def scratch_folder() -> Path:
    """A place for large private files. A worker's is deleted however the worker ends."""
    return Path(os.environ.get(SCRATCH_VARIABLE) or settings.DATA_FOLDER)


def clear_jobs_folder() -> None:
    """Delete what a power cut left."""
    shutil.rmtree(jobs_folder(), ignore_errors=True)
