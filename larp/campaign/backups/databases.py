"""Working on a database other than the site's own, with the same models and migrations."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import ConnectionHandler

from larp.base.jobs.folders import scratch_folder
from larp.campaign.backups.errors import BackupError

Migrations = frozenset[tuple[str, str]]
SCRATCH_PREFIX = "scratch-"


def current() -> Database:
    return connections[DEFAULT_DB_ALIAS]


@contextmanager
def as_default(database: Database) -> Iterator[Database]:
    """Send this thread's queries there. No query or data migration can stray to the real site."""
    before = current()
    connections[DEFAULT_DB_ALIAS] = database
    try:
        yield database
    finally:
        connections[DEFAULT_DB_ALIAS] = before


@contextmanager
def opened(scratch_file: Path) -> Iterator[Database]:
    """Send this thread's queries to a SQLite file that need not survive a power cut."""
    options = {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"}
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": scratch_file, "OPTIONS": options}
    database = ConnectionHandler({DEFAULT_DB_ALIAS: config}).create_connection(DEFAULT_DB_ALIAS)
    with closing(database), as_default(database):
        yield database


@contextmanager
def scratch_file() -> Iterator[Path]:
    """A name for a file, in a private folder that goes away afterwards."""
    try:
        # Windows cannot delete what a virus scanner is reading, and that must fail no backup.
        folder = TemporaryDirectory(
            prefix=SCRATCH_PREFIX, dir=scratch_folder(), ignore_cleanup_errors=True
        )
    except OSError as error:
        raise BackupError(f"Cannot write to the data folder: {error.strerror}.") from error
    with folder:
        yield Path(folder.name) / "site.sqlite3"


def applied_migrations() -> Migrations:
    return frozenset(MigrationRecorder(current()).applied_migrations())


def known_migrations() -> Migrations:
    return frozenset(MigrationLoader(None).disk_migrations)


def unknown_migrations() -> Migrations:
    """The migrations that a newer version of Bonecaster applied."""
    return applied_migrations() - known_migrations()


def needs_migrating() -> bool:
    executor = MigrationExecutor(current())
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def create_if_empty() -> None:
    """Give an empty database today's tables at once. Running every migration takes ten seconds."""
    database = current()
    if database.introspection.table_names():
        return
    recorder = MigrationRecorder(database)
    # In one transaction, so that a power cut leaves it empty.
    with database.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.can_migrate(database):
                editor.create_model(model)
        for app, name in sorted(known_migrations()):
            recorder.record_applied(app, name)


def migrate(up_to: Migrations | None = None) -> None:
    if up_to in (None, known_migrations()):
        create_if_empty()
    executor = MigrationExecutor(current())
    graph = executor.loader.graph
    plan = executor.migration_plan(graph.leaf_nodes())
    plan = [step for step in plan if up_to is None or (step[0].app_label, step[0].name) in up_to]
    if plan:
        executor.migrate(graph.leaf_nodes(), plan)
