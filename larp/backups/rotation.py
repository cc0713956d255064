"""The names of automatic backups, and which of them are kept."""

from collections.abc import Collection
from datetime import UTC, datetime
from pathlib import Path
from uuid import UUID

from larp.backups.errors import BackupError

NEWEST, HOURS, DAYS = 12, 48, 30
_STAMP = "[0-9]" * 8 + "-" + "[0-9]" * 6


def name_for(moment: datetime, generation: UUID) -> str:
    return f"bonecaster-{moment.astimezone(UTC):%Y%m%d-%H%M%S}Z-{generation.hex[:6]}.sqlite3"


def rotate(just_written: Path, generation: UUID) -> None:
    """Thin out this generation's files. Another site's, or those from before a restore, stay."""
    folder = just_written.parent
    pattern = f"bonecaster-{_STAMP}Z-{generation.hex[:6]}.sqlite3"
    try:
        names = {path.name for path in folder.glob(pattern)}
        # If the clock was put back, those with later names must not crowd out the last written.
        so_far = {name for name in names if name <= just_written.name}
        for name in names - worth_keeping(names) - worth_keeping(so_far):
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise BackupError(f"Cannot remove old backups from {folder}: {error.strerror}.") from error


def worth_keeping(names: Collection[str]) -> set[str]:
    """The newest few, and the last of each of the latest hours and days that have any."""
    oldest_first = sorted(names)
    kept = set(oldest_first[-NEWEST:])
    for period, count in (("bonecaster-YYYYMMDD-HH", HOURS), ("bonecaster-YYYYMMDD", DAYS)):
        last_of_each = {name[: len(period)]: name for name in oldest_first}
        kept.update(list(last_of_each.values())[-count:])
    return kept
