import argparse

from dueling.rules.words import printable
from larp.campaign.backups import databases
from larp.campaign.backups.snapshots import snapshot
from larp.campaign.backups.verification import verify
from larp.site.cli.database import explaining_failure


def run(args: argparse.Namespace) -> int:
    """Exits 1 on a difference. It works on a copy, so play can go on meanwhile."""
    with explaining_failure(), snapshot() as copy, databases.opened(copy):
        databases.migrate()
        verdict = verify()
    for difference in verdict.differences:
        print(printable(difference))
    replayed = (f"{noun.capitalize()} replayed: {n}." for noun, n in verdict.replayed.items())
    found = f"Differences: {len(verdict.differences)}."
    print(f"Entries recomputed: {verdict.entries}.", *replayed, found)
    return 1 if verdict.differences else 0
