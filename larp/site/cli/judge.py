"""`bonecaster judge`: checks duel records, with no database."""

import argparse
import json
import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

import chess

from dueling import engine, rules
from dueling.analysis.records import MarkedAction, review_record
from dueling.analysis.review import MOST_ACTIONS
from dueling.appraisal.cost import power_by_square, worth
from dueling.engine.levels import SKILLS
from dueling.engine.shortlist import shortlisted
from dueling.rules import RecordError, Verdict, judge
from dueling.rules.record_file import decode, read_records
from dueling.rules.report import report
from dueling.rules.status import IN_PROGRESS
from dueling.rules.strict_json import UnreadableError
from dueling.rules.verdict import DEEPEST_PERFT
from dueling.rules.words import printable, side_name

ALL_LEGAL, REFUSED, UNREADABLE, INTERRUPTED = 0, 1, 2, 130
LARGEST_FILE_MB = 64

# Ample for the search to end by its count of positions, so a record gets the same suggestion.
_SECONDS = 2.5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="records, as JSON or PGN-style text; - for standard input"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON per record")
    parser.add_argument(
        "--perft",
        metavar="N",
        type=int,
        choices=range(DEEPEST_PERFT + 1),
        help=f"also count the sequences of N actions that can follow (0 to {DEEPEST_PERFT})",
    )
    parser.add_argument(
        "--suggest", action="store_true", help="also give the action that the engine would choose"
    )
    parser.add_argument(
        "--review", action="store_true", help="also mark each mistake, with a better action"
    )


def run(args: argparse.Namespace) -> int:
    """Judge the records. Returns 0 if all is legal, 1 after a refusal, and 2 at a bad record."""
    status = ALL_LEGAL
    try:
        for line, record in read_records(decode(_read(args.file))):
            try:
                verdict = judge(record, perft=args.perft)
            except RecordError as error:
                raise UnreadableError(f"line {line}: {error}") from None
            _print(_render(record, verdict, line, args), sys.stdout)
            if verdict.refusal:
                status = REFUSED
    except UnreadableError as error:
        source = "standard input" if args.file == "-" else args.file
        _print([f"Cannot judge {source}: {error}."], sys.stderr)
        return UNREADABLE
    except OSError as error:
        # Or Python would try the output again, and complain, as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            _print([f"Cannot write the verdict: {error.strerror}."], sys.stderr)
        return UNREADABLE
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def _read(file: str) -> bytes:
    most = LARGEST_FILE_MB * 2**20
    if file == "-" and sys.stdin is None:
        raise UnreadableError("it is closed")
    try:
        if file == "-":
            data = sys.stdin.buffer.read(most + 1)
        elif Path(file).is_dir():
            raise UnreadableError("it is a folder, not a file")
        else:
            with Path(file).open("rb") as stream:
                data = stream.read(most + 1)
    except OSError as error:
        raise UnreadableError((error.strerror or "it cannot be read").lower()) from None
    if len(data) > most:
        raise UnreadableError(f"it is larger than {LARGEST_FILE_MB} MB")
    return data


def _render(record: object, verdict: Verdict, line: int, args: argparse.Namespace) -> list[str]:
    suggestion = suggest(record, verdict) if args.suggest else None
    marked = _review(record, verdict) if args.review else []
    if args.json:
        extra: dict[str, object] = {}
        if args.suggest:
            extra["suggestion"] = suggestion and suggestion.action
        if args.review:
            extra["review"] = [
                {"index": each.index, "mark": each.fault.mark, "better": each.fault.better}
                for each in marked
            ]
        return [json.dumps(verdict.to_json() | extra)]
    perft = [] if verdict.perft is None else [f"Perft {args.perft}: {verdict.perft}"]
    advice = [f"Suggestion: {suggestion or 'none, since the duel is over'}."] * args.suggest
    review = _describe_review(marked) if args.review else []
    return [f"Record on line {line}", "", *report(verdict), *perft, *advice, *review, ""]


def _review(record: object, verdict: Verdict) -> list[MarkedAction]:
    parsed = rules.Record.from_json(record)
    if len(parsed.actions[: verdict.refused_index]) > MOST_ACTIONS:
        _print([f"Only the first {MOST_ACTIONS} actions are reviewed."], sys.stderr)
    return review_record(parsed, verdict.refused_index)


def _describe_review(marked: list[MarkedAction]) -> list[str]:
    lines = [
        f"  Action {each.index + 1}, {side_name(each.side)}'s {each.action}: {each.fault.mark}. "
        f"{each.fault.reason.text} Better was {each.fault.better}."
        for each in marked
    ]
    return ["Review:", *lines] if lines else ["Review: no mistake was found."]


def _print(lines: list[str], stream: TextIO | None) -> None:
    """Print, escaping whatever would drive the terminal or does not fit its encoding."""
    if stream is None:
        return
    encoding = stream.encoding or "ascii"
    text = "".join(f"{printable(line)}\n" for line in lines)
    stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
    stream.flush()


@dataclass(frozen=True)
class Suggestion:
    """The engine's choice for the position that a verdict describes."""

    # In canonical notation.
    action: str
    words: str

    def __str__(self) -> str:
        return f"{self.action}. {self.words}"


def suggest(record: object, verdict: rules.Verdict) -> Suggestion | None:
    """Suggest an action from only what the record has shown. None once the duel is over."""
    if verdict.status not in IN_PROGRESS:
        return None
    parsed, opponent = rules.Record.from_json(record), not verdict.position.to_act
    duel = rules.Duel(parsed.setup, parsed.start)
    known = _shown(duel.position, opponent)
    for entry in parsed.actions[: verdict.refused_index]:
        if isinstance(entry, rules.Position):
            duel = rules.Duel(parsed.setup, entry)
        else:
            duel.push_text(str(entry))
        known |= _shown(duel.position, opponent)
    action = _choose(duel, known)
    return Suggestion(str(action), duel.describe(action))


def _choose(duel: rules.Duel, known: set[str]) -> rules.Action:
    """The Master's choice, or else the first legal action, within `_SECONDS`."""
    deadline, short = time.monotonic() + _SECONDS, shortlisted(duel)
    for color in chess.COLORS:
        for code, formula in short.setup.duelist(color).grimoire.items():
            if (color == duel.to_act or code in known) and time.monotonic() < deadline:
                # The search would do this too, without looking at the time.
                worth(formula.movement)
                power_by_square(formula.movement)
    level, seconds = engine.LEVELS[-1], deadline - time.monotonic()
    if seconds <= 0 or short.is_over:
        return min(duel.legal_actions(), key=str)
    patience = seconds / (SKILLS[level].seconds or seconds)
    return engine.choose_action(short, level, known=known, patience=patience)


def _shown(position: rules.Position, color: chess.Color) -> set[str]:
    pieces = position.pieces.values()
    on_board = {piece.kind for piece in pieces if piece.color == color and piece.is_summon}
    return on_board | set(position.cast[color])
