"""`bonecaster export` and `bonecaster import`."""

import argparse
import shlex
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import OperationalError

from larp.base.storage_faults import storage_refusal
from larp.base.tables import LARGEST_FILE
from larp.campaign.spreadsheets.exports import write_export
from larp.campaign.spreadsheets.files import Options, read_pairs
from larp.campaign.spreadsheets.importers import IMPORTERS
from larp.campaign.spreadsheets.plans import BadRows, Plan
from larp.campaign.spreadsheets.roster.changes import RosterPlan
from larp.campaign.spreadsheets.roster.columns import Sureness
from larp.campaign.spreadsheets.roster.questions import CREATE
from larp.site.cli.database import first_organiser, prepare_database
from larp.site.cli.progress import showing_progress

_MOST_OPTIONS = 8


def run_export(args: argparse.Namespace) -> int:
    prepare_database()
    viewer = first_organiser(args.campaign)
    # As bytes, so that no console's encoding can spoil a name. `head` may stop reading early.
    with suppress(BrokenPipeError):
        write_export(viewer, args.what, "csv", sys.stdout.buffer, with_private=args.private)
        sys.stdout.buffer.flush()
    return 0


def run_import(args: argparse.Namespace) -> int:
    data = _read(args.file)
    prepare_database()
    viewer = first_organiser(args.campaign)
    importer = IMPORTERS[args.what]
    file = importer.read(viewer, data, _options(args))
    plan = importer.plan(viewer, file)
    for notice in plan.notices:
        print(f"Note: {_printable(notice)}", file=sys.stderr)
    if isinstance(plan, RosterPlan):
        _report_errors(plan.mistakes)
        _require_answers(plan)
    else:
        _report_errors(plan.errors)
    plan.require_no_errors()
    print(*_describe(plan), f"{args.what.capitalize()}: {plan.summary}.", sep="\n")
    flags = "--commit --allow-losses" if plan.losing else "--commit"
    if not args.commit:
        print(
            f"Nothing was saved. Add {flags} to save it." if plan.has_work else "Nothing to save."
        )
        return 0
    if plan.losing and not args.allow_losses:
        raise CommandError("Nothing was saved. Add --allow-losses to confirm each LOSS above.")
    try:
        with showing_progress():
            importer.commit(
                viewer, file, allow_losses=args.allow_losses, previewed=plan.fingerprint
            )
    except BadRows as refusal:
        _report_errors(refusal.errors)
        raise
    except OperationalError as error:
        raise storage_refusal(error) or error from None
    print("Saved.")
    return 0


def _options(args: argparse.Namespace) -> Options:
    is_matched = args.column or args.answer or args.add_columns or args.create_missing
    if is_matched and args.what != "characters":
        raise CommandError(
            "--column, --add-columns, --answer and --create-missing are only for characters."
        )
    return Options(
        sheet=args.sheet,
        header_row=args.header_row,
        columns=read_pairs("--column", args.column),
        answers=read_pairs("--answer", args.answer),
        add_columns=args.add_columns,
        create_missing=args.create_missing,
    )


def _report_errors(errors: Mapping[int, list[str]]) -> None:
    for row, reasons in errors.items():
        for reason in reasons:
            print(f"Row {row}: {_printable(reason)}", file=sys.stderr)


def _require_answers(plan: RosterPlan) -> None:
    """Refuse with the flags that would take each suggestion."""
    if plan.problems:
        advice = 'Use --column "HEADING=TARGET", --sheet or --header-row.'
        raise CommandError("\n".join([*map(_printable, plan.problems), advice]))
    if plan.columns.unread:
        advice = 'Add --add-columns to make a field of each, or --column "HEADING=TARGET" for one.'
        print(f"Note: {advice}", file=sys.stderr)
    if not plan.open_questions:
        return
    lines, flags = [], dict[str, None]()
    for each in plan.open_questions:
        more = "; …" if len(each.options) > _MOST_OPTIONS else "."
        answers = "; ".join([*each.options][:_MOST_OPTIONS])
        lines.append(f"{each.topic}: {each.text} Answers: {answers}{more}")
        pair = _for_shell(f"{each.key}={each.suggested or 'ANSWER'}")
        flags["--create-missing" if each.suggested == CREATE else f"--answer {pair}"] = None
    lines += ["Nothing was saved. Check these answers, and add them:", f"  {' '.join(flags)}"]
    raise CommandError("\n".join(map(_printable, lines)))


def _for_shell(text: str) -> str:
    """Double quotes suit every shell, unless the text has a mark that one would act on."""
    return shlex.quote(text) if set(text) & set('"$`\\!') else f'"{text}"'


def _read(name: str) -> bytes:
    try:
        with Path(name).open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from error


def _describe(plan: Plan[Any]) -> Iterator[str]:
    if isinstance(plan, RosterPlan):
        for column in plan.columns.all:
            if column.target and column.sureness is not Sureness.HEADED:
                place = ": ".join(filter(None, (column.spelling, column.settings)))
                yield _printable(f"Column {column.heading}={place}")
        for question in plan.questions:
            if question.answer != CREATE:
                yield _printable(f"Answer {question.key}={question.answer}")
    for change in plan.changes:
        yield f"{'New' if change.is_new else 'Changed'}: {change.title} ({change.detail})"
        for each in change.differences:
            old = "" if change.is_new else f"{_printable(each.old)} -> "
            loss = f"  LOSS: {each.loss}" if each.loss else ""
            yield f"  {each.column}: {old}{_printable(each.new)}{loss}"
        if change.warning:
            yield f"  Check row {change.row}: {change.warning}"
    if isinstance(plan, RosterPlan):
        for title, names in plan.additions.items():
            yield f"New {title}: {'; '.join(names)}"


def _printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text) or "(none)"
