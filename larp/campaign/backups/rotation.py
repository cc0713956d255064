"""The names of backups, and which of them are kept.

A name starts with a serial number, so that the last by name is the newest whatever the clock
said. Those of release 0.1.0 have none, and sort before all that have.
"""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from uuid import UUID

from larp.campaign.backups.errors import BackupError

NEWEST, HOURS, DAYS = 12, 48, 30
_SERIAL = re.compile(r"(?:bonecaster|before-[a-z]+)-n([0-9]{7})-")
_NAME = re.compile(
    r"bonecaster-(?:n[0-9]{7}-)?(?P<hour>(?P<day>[0-9]{8})-[0-9]{2})[0-9]{4}Z"
    r"-(?P<generation>[0-9a-f]{6})\.sqlite3"
)


def next_serial(folders: Iterable[Path]) -> int:
    """One more than that of any backup in those of the folders that can be read."""
    serials = [0]
    for folder in folders:
        with suppress(OSError):
            found = (_SERIAL.match(path.name) for path in folder.iterdir())
            serials += [int(each[1]) for each in found if each]
    return max(serials) + 1


def stamp(serial: int, moment: datetime) -> str:
    return f"n{serial:07}-{moment.astimezone(UTC):%Y%m%d-%H%M%S}Z"


def name_for(serial: int, moment: datetime, generation: UUID) -> str:
    return f"bonecaster-{stamp(serial, moment)}-{generation.hex[:6]}.sqlite3"


def rotate(folder: Path, generation: UUID) -> None:
    """Thin out this generation's files. Another site's, or those from before a restore, stay."""
    try:
        found = filter(None, (_NAME.fullmatch(path.name) for path in folder.iterdir()))
        ours = [each for each in found if each["generation"] == generation.hex[:6]]
        for name in {each.string for each in ours} - _worth_keeping(ours):
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise BackupError(f"Cannot remove old backups from {folder}: {error.strerror}.") from error


def _worth_keeping(names: Collection[re.Match[str]]) -> set[str]:
    """The newest few, and the last of each of the latest hours and days that have any."""
    oldest_first = sorted(names, key=lambda each: each.string)
    kept = oldest_first[-NEWEST:]
    for period, count in (("hour", HOURS), ("day", DAYS)):
        runs = groupby(oldest_first, key=itemgetter(period))
        kept += [list(run)[-1] for _, run in runs][-count:]
    return {each.string for each in kept}
