"""The whole site at one instant, as a SQLite file with its migration history."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from threading import Event

from django.apps.registry import Apps
from django.db import Error, transaction
from django.db.migrations.loader import MigrationLoader

from larp.base.data_folder import move_into_place, replacing
from larp.base.progress import report_progress
from larp.campaign.backups import databases
from larp.campaign.backups.errors import BackupError
from larp.campaign.backups.rows import replace_rows
from larp.campaign.backups.seal import seal

SQLITE_HEADER = b"SQLite format 3\0"
# Some hundredths of a second of SQLite's work. Each look must wait for the interpreter.
_STEPS_BETWEEN_LOOKS = 500_000
_STAGES = 5


class DamagedDatabase(BackupError):
    """The site's own SQLite file is beyond copying."""


class Abandoned(Exception):
    """The copy was given up, as its caller asked."""


@contextmanager
def snapshot(*, is_hurried: bool = False, stopping: Event | None = None) -> Iterator[Path]:
    """A scratch copy of all that is committed. It holds no session, and is never read-only.

    A hurried one is for when nobody is writing. It may hold writers up, and it skips SQLite's
    integrity check, which takes most of the time. Setting `stopping` raises Abandoned.
    """
    stopping = stopping or Event()
    with databases.scratch_file() as copy:
        try:
            report_progress(0, _STAGES, "Copying the database")
            if databases.current().vendor != "sqlite":
                _copy_postgres(copy, stopping)
            elif is_hurried:
                with closing(_connect(_site_file())) as site:
                    _rebuild(site, copy)
            else:
                _copy_sqlite(copy, stopping)
            report_progress(3, _STAGES, "Sealing the copy")
            _scrub(copy)
            seal(copy)
            report_progress(4, _STAGES, "Saving the copy")
        except (sqlite3.Error, Error, OSError) as error:
            is_damage = type(error) is sqlite3.DatabaseError
            if stopping.is_set() and not is_damage:
                raise Abandoned from error
            cause = str(error).partition("\n")[0]
            kind = DamagedDatabase if is_damage else BackupError
            raise kind(f"Cannot copy the database: {cause}.") from error
        yield copy


def write_backup(path: Path) -> None:
    with snapshot() as copy:
        save_as(copy, path)


def save_as(copy: Path, path: Path) -> None:
    """Save the copy whole or not at all. A missing folder, perhaps a stick, is not created."""
    try:
        with copy.open("rb") as source, replacing(path) as target:
            shutil.copyfileobj(source, target)
    except OSError as error:
        raise BackupError(f"Cannot write to {path.parent}: {error.strerror}.") from error


def move_to(copy: Path, path: Path) -> None:
    """As `save_as`, but the copy may be gone afterwards, which saves writing it twice."""
    try:
        move_into_place(copy, path)
    except OSError:
        save_as(copy, path)


def require_intact(database: sqlite3.Connection) -> None:
    (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"it is damaged ({' '.join(verdict.split())})")


def _copy_sqlite(copy: Path, stopping: Event) -> None:
    with databases.scratch_file() as pages, closing(_connect(pages, stopping)) as database:
        database.execute("PRAGMA synchronous=OFF")
        # Page for page first, which holds writers up least.
        with closing(_connect(_site_file())) as site:
            # Take the read lock first: that can time out, where `backup` would wait for ever.
            site.execute("BEGIN")
            site.execute("SELECT count(*) FROM sqlite_master").fetchall()
            site.backup(database)
        report_progress(1, _STAGES, "Checking the copy")
        require_intact(database)
        report_progress(2, _STAGES, "Packing the copy")
        _rebuild(database, copy)


def _rebuild(source: sqlite3.Connection, copy: Path) -> None:
    """Copy the database row by row, so that no old session stays in its unused space."""
    source.execute("VACUUM INTO ?", [str(copy)])


def _site_file() -> Path:
    return Path(databases.current().settings_dict["NAME"])


def _connect(path: Path, stopping: Event | None = None) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=10, isolation_level=None)
    database.execute("PRAGMA secure_delete=ON")
    if stopping:
        database.set_progress_handler(stopping.is_set, _STEPS_BETWEEN_LOOKS)
    return database


def _copy_postgres(copy: Path, stopping: Event) -> None:
    with (
        closing(databases.current().copy()) as source,
        databases.as_default(source),
        transaction.atomic(),
    ):
        with source.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        if databases.unknown_migrations():
            raise BackupError("A newer version of Bonecaster has migrated this database. Use that.")
        applied = databases.applied_migrations()
        if not applied:
            return
        empty_file, registry = _schema(applied)
        copy.write_bytes(empty_file)
        # PostgreSQL has checked the foreign keys already.
        with (
            databases.opened(copy) as target,
            target.constraint_checks_disabled(),
            transaction.atomic(),
        ):
            target.connection.set_progress_handler(stopping.is_set, _STEPS_BETWEEN_LOOKS)
            replace_rows(registry, source)


@lru_cache(maxsize=1)
def _schema(applied: databases.Migrations) -> tuple[bytes, Apps]:
    """An empty file and its models, as of those migrations: they may not be today's."""
    loader = MigrationLoader(None)
    with databases.scratch_file() as empty:
        with databases.opened(empty):
            databases.migrate(up_to=applied)
        state = loader.project_state([key for key in sorted(applied) if key in loader.graph.nodes])
        return empty.read_bytes(), state.apps


def _scrub(copy: Path) -> None:
    """Remove sessions, failed sign-ins, trips, laptops and the read-only mark from a new copy."""
    with closing(_connect(copy)) as database:
        database.executescript("PRAGMA synchronous=OFF; PRAGMA journal_mode=DELETE")
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        for (table,) in tables:
            if table == "django_session" or table.startswith(("axes_", "camp_")):
                database.execute(f'DELETE FROM "{table}"')
        columns = database.execute("SELECT name FROM pragma_table_info('core_site')").fetchall()
        if ("read_only_reason",) in columns:
            database.execute("UPDATE core_site SET read_only_reason = ''")
