"""Checking a backup, and putting it in the site's place."""

import shutil
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import Error, transaction

from larp.base.models import Site
from larp.base.transactions import writing
from larp.campaign.backups import databases
from larp.campaign.backups.errors import BackupError
from larp.campaign.backups.folders import safety_backup
from larp.campaign.backups.rows import replace_rows, site_models
from larp.campaign.backups.seal import has_broken_seal
from larp.campaign.backups.snapshots import (
    SQLITE_HEADER,
    DamagedDatabase,
    require_intact,
    save_as,
    snapshot,
)
from larp.campaign.backups.status import Status, record
from larp.campaign.camp import trips

_OUR_APPS = {"core", "campaigns", "ledger", "duels"}
# A database that was copied by hand may have commits in these.
_SIDE_FILES = ("-wal", "-journal")


@contextmanager
def checked_copy(path: Path) -> Iterator[Path]:
    """A scratch copy of the backup, proved sound and migrated. The file itself is only read."""
    with databases.scratch_file() as copy:
        try:
            _copy_whole_file(path, copy)
            check_file(copy, may_migrate=True)
        except BackupError as error:
            raise _unusable(path, error.message) from error
        except OSError as error:
            raise _unusable(path, (error.strerror or str(error)).lower()) from error
        yield copy


def check_file(copy: Path, *, may_migrate: bool) -> None:
    """Prove a scratch file sound and up to date, or raise BackupError with the cause."""
    try:
        _require_whole(copy)
        with databases.opened(copy):
            _bring_up_to_date(may_migrate)
    except (sqlite3.Error, Error, ValueError, TypeError, ValidationError) as error:
        raise BackupError(f"it is cut short or damaged ({error})") from error


def restore(copy: Path) -> Path | None:
    """Replace a stopped site with a checked copy. Returns where the old one is kept."""
    kept = _keep_present_site()
    try:
        databases.migrate()
        replace_site(copy)
    except Error as error:
        cause = str(error).partition("\n")[0]
        raise BackupError(f"Nothing was restored: {cause}.") from error
    return kept


def replace_site(copy: Path) -> None:
    """Put the rows of a checked copy in the site's place, all or nothing, even while it runs.

    Sessions stay, so that phones are still signed in when they resend their spends.
    """
    site = databases.current()
    with (
        databases.opened(copy) as source,
        databases.as_default(site),
        writing(even_if_read_only=True),
    ):
        replace_rows(apps, source)
        Site.objects.update_or_create(pk=1, defaults={"generation": uuid.uuid4()})
        trips.follow_restore()
        transaction.on_commit(lambda: record(Status()))


def _unusable(path: Path, cause: str) -> BackupError:
    return BackupError(f"Cannot restore {path}: {cause}. Nothing was changed.")


def _copy_whole_file(path: Path, copy: Path) -> None:
    with path.open("rb") as file:
        if file.read(len(SQLITE_HEADER)) != SQLITE_HEADER:
            raise BackupError("it is not a Bonecaster backup")
    shutil.copyfile(path, copy)
    for suffix in _SIDE_FILES:
        if Path(f"{path}{suffix}").is_file():
            shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")


def _require_whole(copy: Path) -> None:
    with closing(sqlite3.connect(copy)) as database:
        (page_size,) = database.execute("PRAGMA page_size").fetchone()
        if copy.stat().st_size % page_size:
            raise BackupError("it is cut short")
        require_intact(database)
    if has_broken_seal(copy):
        raise BackupError("it is damaged (its checksum is wrong)")


def _bring_up_to_date(may_migrate: bool) -> None:
    if not {app for app, _ in databases.applied_migrations()} >= _OUR_APPS:
        raise BackupError("it is not a Bonecaster backup")
    if databases.unknown_migrations():
        raise BackupError("a newer version of Bonecaster made it, so upgrade first")
    if not may_migrate and databases.needs_migrating():
        raise BackupError("an older version of Bonecaster made it")
    databases.migrate()
    databases.current().check_constraints()
    for model in site_models(apps):
        for _ in model._base_manager.values_list().iterator():
            pass


def _keep_present_site() -> Path | None:
    kept = safety_backup("restore")
    try:
        with snapshot() as present:
            with databases.opened(present):
                is_empty = not databases.applied_migrations()
                is_newer = bool(databases.unknown_migrations())
            if is_empty:
                return None
            if not is_newer:
                save_as(present, kept)
                return kept
    except DamagedDatabase:
        pass
    _move_sqlite_file(kept)
    return kept


def _move_sqlite_file(kept: Path) -> None:
    """Set aside, byte for byte, a database that this version cannot write to, and start afresh."""
    databases.current().close()
    name = databases.current().settings_dict["NAME"]
    try:
        for suffix in ("", *_SIDE_FILES, "-shm"):
            if (file := Path(f"{name}{suffix}")).exists():
                file.replace(f"{kept}{suffix}")
    except OSError as error:
        raise BackupError(f"Cannot move {name} aside: {error.strerror}.") from error
