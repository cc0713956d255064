import argparse
from collections.abc import Sequence
from pathlib import Path

from dueling.rules.words import printable
from larp.backups.comparison import Comparison, compare, describe
from larp.backups.occupancy import occupying
from larp.backups.restoring import checked_copy, restore
from larp.cli.database import explaining_failure
from larp.cli.errors import CommandError


def run(args: argparse.Namespace) -> int:
    with explaining_failure(), occupying(alone=True), checked_copy(Path(args.file)) as copy:
        _print_list("The backup is sound. It holds:", describe(copy) or ["no campaign"])
        _print_comparison(compare(copy))
        if not args.yes and not _is_confirmed():
            raise CommandError("Nothing was changed. Answer yes, or pass --yes, to restore.")
        kept = restore(copy)
    print("Restored. Start the site with `bonecaster serve`.")
    print("If a game day was started early since the backup, start it again under Events.")
    if kept:
        print(f"What it replaced is kept in {kept}")
    return 0


def _print_comparison(comparison: Comparison | None) -> None:
    if comparison is None:
        print("The present database is damaged or from a newer version, so it cannot be compared.")
    else:
        if comparison.newer_counts:
            _print_list("Newer than the backup, and lost by restoring:", comparison.newer_counts)
        else:
            print("Nothing here is newer than the backup.\n")
        if comparison.latest_changes:
            _print_list("The latest of those changes:", comparison.latest_changes)
        if comparison.revived:
            _print_list("Restoring revives these revoked sign-ins:", comparison.revived)
        else:
            print("It revives no revoked sign-in that this computer knows of.")
    print("Whatever was revoked after the backup was taken must be revoked again.\n")


def _print_list(heading: str, lines: Sequence[str]) -> None:
    print(heading, *(f"  {printable(line)}" for line in lines), "", sep="\n")


def _is_confirmed() -> bool:
    try:
        answer = input("Replace the whole site with this backup? Type yes: ")
    except EOFError:
        print()
        return False
    return answer.strip().lower() in ("y", "yes")
