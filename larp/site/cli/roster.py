"""`bonecaster export` and `bonecaster import`."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import OperationalError

from larp.base.refusals import storage_refusal
from larp.base.tables import LARGEST_FILE
from larp.campaign.spreadsheets.exports import export_table
from larp.campaign.spreadsheets.importers import IMPORTERS
from larp.campaign.spreadsheets.plans import Plan, RosterPlan
from larp.site.cli.database import first_organiser, prepare_database


def run_export(args: argparse.Namespace) -> int:
    prepare_database()
    content = export_table(first_organiser(args.campaign), args.what, "csv")
    # As bytes, so that no console's encoding can spoil a name. `head` may stop reading early.
    with suppress(BrokenPipeError):
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    return 0


def run_import(args: argparse.Namespace) -> int:
    data = _read(args.file)
    prepare_database()
    viewer = first_organiser(args.campaign)
    importer = IMPORTERS[args.what]
    file = importer.read(viewer, data)
    plan = importer.plan(viewer, file)
    for notice in plan.notices:
        print(f"Note: {notice}", file=sys.stderr)
    for row, errors in plan.errors.items():
        print(*(f"Row {row}: {error}" for error in errors), sep="\n", file=sys.stderr)
    plan.require_no_errors()
    print(*_describe(plan), f"{args.what.capitalize()}: {plan.summary}.", sep="\n")
    flags = "--commit --allow-losses" if plan.losing else "--commit"
    if not args.commit:
        print(f"Nothing was saved. Add {flags} to save it." if plan.changes else "Nothing to save.")
        return 0
    if plan.losing and not args.allow_losses:
        raise CommandError("Nothing was saved. Add --allow-losses to confirm each LOSS above.")
    try:
        importer.commit(viewer, file, allow_losses=args.allow_losses, previewed=plan.fingerprint)
    except OperationalError as error:
        raise storage_refusal(error) or error from None
    print("Saved.")
    return 0


def _read(name: str) -> bytes:
    try:
        with Path(name).open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from error


def _describe(plan: Plan[Any]) -> Iterator[str]:
    for change in plan.changes:
        yield f"{'New' if change.is_new else 'Changed'}: {change.name} ({change.detail})"
        for each in change.differences:
            old = "" if change.is_new else f"{_printable(each.old)} -> "
            loss = f"  LOSS: {each.loss}" if each.loss else ""
            yield f"  {each.column}: {old}{_printable(each.new)}{loss}"
        if change.warning:
            yield f"  Check row {change.row}: {change.warning}"
    if isinstance(plan, RosterPlan):
        new = {"players": plan.new_players, "cabals (not secret)": plan.new_cabals}
        for title, names in new.items():
            if names:
                yield f"New {title}: {'; '.join(names.values())}"


def _printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text) or "(none)"
