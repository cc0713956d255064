import argparse
import sys
from contextlib import suppress

from larp.campaign.spreadsheets.exports import export_table
from larp.site.cli.database import first_organiser, prepare_database


def run(args: argparse.Namespace) -> int:
    prepare_database()
    content = export_table(first_organiser(args.campaign), args.what, "csv")
    # As bytes, so that no console's encoding can spoil a name. `head` may stop reading early.
    with suppress(BrokenPipeError):
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    return 0
