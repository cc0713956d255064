"""The whole site at one instant, as a SQLite file with its migration history."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path

from django.apps.registry import Apps
from django.db import Error, transaction
from django.db.migrations.loader import MigrationLoader

from larp.backups import databases
from larp.backups.errors import BackupError
from larp.backups.rows import replace_rows
from larp.backups.seal import seal
from larp.data_folder import replacing

SQLITE_HEADER = b"SQLite format 3\0"


class DamagedDatabase(BackupError):
    """The site's own SQLite file is beyond copying."""


@contextmanager
def snapshot() -> Iterator[Path]:
    """A scratch copy of all that is committed. It holds no session, and is never read-only."""
    with databases.scratch_file() as copy:
        try:
            if databases.current().vendor == "sqlite":
                _copy_sqlite(copy)
            else:
                _copy_postgres(copy)
            _scrub(copy)
            seal(copy)
        except (sqlite3.Error, Error, OSError) as error:
            is_damage = type(error) is sqlite3.DatabaseError
            cause = str(error).partition("\n")[0]
            kind = DamagedDatabase if is_damage else BackupError
            raise kind(f"Cannot copy the database: {cause}.") from error
        yield copy


def write_backup(path: Path) -> None:
    with snapshot() as copy:
        save_as(copy, path)


def save_as(copy: Path, path: Path) -> None:
    """Whole or not at all. It creates no folder: a missing one may be an unplugged stick."""
    try:
        with copy.open("rb") as source, replacing(path) as target:
            shutil.copyfileobj(source, target)
    except OSError as error:
        raise BackupError(f"Cannot write to {path.parent}: {error.strerror}.") from error


def require_intact(database: sqlite3.Connection) -> None:
    (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"it is damaged ({' '.join(verdict.split())})")


def _copy_sqlite(copy: Path) -> None:
    name = databases.current().settings_dict["NAME"]
    with (
        closing(sqlite3.connect(name, timeout=10, isolation_level=None)) as source,
        closing(sqlite3.connect(copy)) as target,
    ):
        # Take the read lock first: that can time out, where `backup` would wait for ever.
        source.execute("BEGIN")
        source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        target.execute("PRAGMA synchronous=OFF")
        source.backup(target)


def _copy_postgres(copy: Path) -> None:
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
        with databases.opened(copy), transaction.atomic():
            replace_rows(registry, source)


@lru_cache(maxsize=1)
def _schema(applied: databases.Migrations) -> tuple[bytes, Apps]:
    """An empty file and its models, as of those migrations: they may not be today's."""
    with databases.scratch_file() as empty:
        with databases.opened(empty):
            databases.migrate(up_to=applied)
        loader = MigrationLoader(None)
        state = loader.project_state([key for key in sorted(applied) if key in loader.graph.nodes])
        return empty.read_bytes(), state.apps


def _scrub(copy: Path) -> None:
    with closing(sqlite3.connect(copy, isolation_level=None)) as database:
        require_intact(database)
        database.executescript("PRAGMA synchronous=OFF; PRAGMA journal_mode=DELETE")
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        for (table,) in tables:
            if table == "django_session" or table.startswith("axes_"):
                database.execute(f'DELETE FROM "{table}"')
        columns = database.execute("SELECT name FROM pragma_table_info('core_site')").fetchall()
        if ("read_only_reason",) in columns:
            database.execute("UPDATE core_site SET read_only_reason = ''")
        # Or deleted rows could still be read from the file's free pages.
        database.execute("VACUUM")
