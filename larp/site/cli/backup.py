"""`bonecaster backup` and `bonecaster verify`. Each works on a copy of the whole site."""

import argparse
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from dueling.rules.words import printable
from larp.base.data_folder import DATABASE_FILE
from larp.campaign.backups import databases
from larp.campaign.backups.databases import applied_migrations
from larp.campaign.backups.snapshots import SQLITE_HEADER, snapshot, write_backup
from larp.campaign.backups.verification import verify
from larp.site.cli.database import database_name, explaining_failure
from larp.site.cli.progress import showing_progress


def run(args: argparse.Namespace) -> int:
    path = Path(args.file).absolute()
    with explaining_failure():
        if not applied_migrations():
            raise CommandError(f"There is no site in {database_name()} to back up.")
    _require_replaceable(path)
    with showing_progress():
        write_backup(path)
    print(f"Backed up the whole site to {path} ({path.stat().st_size / 1e6:.1f} MB).")
    return 0


def _require_replaceable(path: Path) -> None:
    """Refuse to overwrite any file but an older backup."""
    try:
        if not path.exists():
            return
        with suppress(FileNotFoundError):
            if path.samefile(settings.DATA_FOLDER / DATABASE_FILE):
                raise CommandError(f"{path} is the site's own database. Name another file.")
        if not path.is_file():
            raise CommandError(f"{path} is not a file. Name one, such as backup.sqlite3.")
        with path.open("rb") as file:
            if file.read(len(SQLITE_HEADER)) not in (SQLITE_HEADER, b""):
                raise CommandError(f"{path} exists and is not a backup. Name another file.")
    except OSError as error:
        raise CommandError(f"Cannot write to {path}: {error.strerror}.") from error


def run_verify(args: argparse.Namespace) -> int:
    """Exits 1 on a difference. It works on a copy, so play can go on meanwhile."""
    with explaining_failure(), showing_progress(), snapshot() as copy, databases.opened(copy):
        databases.migrate()
        verdict = verify()
    for difference in verdict.differences:
        print(printable(difference))
    replayed = (f"{noun.capitalize()} replayed: {n}." for noun, n in verdict.replayed.items())
    found = f"Differences: {len(verdict.differences)}."
    print(f"Entries recomputed: {verdict.entries}.", *replayed, found)
    return 1 if verdict.differences else 0
