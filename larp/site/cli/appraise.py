"""`bonecaster appraise`: what a movement can do and should cost, with no database."""

import argparse
import json
import sys
from collections.abc import Iterator
from textwrap import fill

from dueling.appraisal.report import appraise
from dueling.rules import Movement, MovementError

APPRAISED, UNREADABLE = 0, 2
WIDTH = 78
# By the most squares that each stands for. Plain ASCII suits every console.
SHADES = ((1, "x"), (8, "."), (16, ":"), (32, "+"), (64, "#"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "movement", metavar="MOVEMENT", help="in Betza notation, quoted for the shell: '(4,0)mR2'"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def run(args: argparse.Namespace) -> int:
    """Print the appraisal. Returns 0, warnings or not, and 2 for an unreadable movement."""
    try:
        movement = Movement.parse(args.movement)
    except MovementError as error:
        print(f"Cannot read the movement: {error}.", file=sys.stderr)
        return UNREADABLE
    print(json.dumps(appraise(movement).to_json()) if args.json else "\n".join(_report(movement)))
    return APPRAISED


def _report(movement: Movement) -> Iterator[str]:
    appraisal = appraise(movement)
    yield fill(f"{movement}: {movement.describe()}", WIDTH)
    yield "\nSquares that it can ever visit from each square, as White on an empty board:\n"
    for rank, counts in appraisal.ranks():
        yield f"{rank} " + "".join(f"{count:4}{_shade(count)}" for count in counts)
    yield " " + "".join(f"{file:>5}" for file in "abcdefgh")
    yield "\n  x no move   . up to 8   : up to 16   + up to 32   # more\n"
    for warning in appraisal.warnings:
        yield fill(f"Warning ({warning.code}): {warning.message}", WIDTH, subsequent_indent="  ")
    if not appraisal.warnings:
        yield "No warnings."
    yield f"\nSuggested cost: {appraisal.suggested_cost}"
    if remedy := appraisal.remedy:
        yield "\n" + fill(f"Remedy: {remedy.movement}. {remedy.message}", WIDTH)


def _shade(count: int) -> str:
    return next(shade for most, shade in SHADES if count <= most)
