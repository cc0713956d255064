"""Room that is kept back for starting on a full disk, where SQLite may be unable even to read."""

import os
import shutil
from contextlib import suppress

from django.conf import settings

from larp.data_folder import replacing

RESERVE_BYTES = 2_000_000


def keep_or_spend_reserve() -> bool:
    """Set room aside while there is plenty, and give it up when there is none. True if full."""
    reserve, free = settings.DATA_FOLDER / "reserve", shutil.disk_usage(settings.DATA_FOLDER).free
    is_full = free < RESERVE_BYTES
    with suppress(OSError):
        if is_full:
            reserve.unlink()
        elif free > 4 * RESERVE_BYTES and not reserve.exists():
            with replacing(reserve) as file:
                # A disk that compresses would store zeros in no room.
                file.write(os.urandom(RESERVE_BYTES))
    return is_full
