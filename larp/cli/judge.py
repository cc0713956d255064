"""`bonecaster judge`: checks duel records, with no database."""

import argparse
import json
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from dueling.rules import RecordError, Verdict, judge
from dueling.rules.report import report
from dueling.rules.verdict import DEEPEST_PERFT
from dueling.rules.words import printable, quote

ALL_LEGAL, REFUSED, UNREADABLE, INTERRUPTED = 0, 1, 2, 130
LARGEST_FILE_MB = 64

# Files joined with `cat` or `copy` keep their byte order marks and end-of-file marks.
_GAP = re.compile("[ \t\n\ufeff\x1a]*")


class UnreadableError(Exception):
    """The file cannot be judged, for the reason given."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="one JSON record, or one per line; - for standard input"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON per record")
    parser.add_argument(
        "--perft",
        metavar="N",
        type=int,
        choices=range(DEEPEST_PERFT + 1),
        help=f"also count the sequences of N actions that can follow (0 to {DEEPEST_PERFT})",
    )


def run(args: argparse.Namespace) -> int:
    """Returns 0 if every action is legal, 1 after a refusal, and 2 at the first bad record."""
    status = ALL_LEGAL
    try:
        for line, record in _records(_decode(_read(args.file))):
            try:
                verdict = judge(record, perft=args.perft)
            except RecordError as error:
                raise UnreadableError(f"line {line}: {error}") from None
            _print(_render(verdict, line, args), sys.stdout)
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


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    # Older Windows editors save "ANSI" text, with nothing to mark it.
    for attempt in (encoding, "cp1252") if encoding == "utf-8" else (encoding,):
        try:
            text = data.decode(attempt)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise UnreadableError("it is not text; save it as UTF-8")


def _records(text: str) -> Iterator[tuple[int, object]]:
    """Yields each JSON value with the line on which it starts."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    line, counted, start = 1, 0, _skip_gap(text, 0)
    if start == len(text):
        raise UnreadableError("it holds no record")
    while start < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            record, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            fault = error.msg.removesuffix(" at")
            cause = f"this is not JSON ({fault} at line {error.lineno}, column {error.colno})"
        except RecursionError:
            cause = "the record is nested too deeply"
        except ValueError:
            cause = "the record holds a number too long to read"
        except UnreadableError as error:
            cause = str(error)
        else:
            yield line, record
            start = _skip_gap(text, end)
            continue
        raise UnreadableError(f"line {line}: {cause}")


def _skip_gap(text: str, start: int) -> int:
    gap = _GAP.match(text, start)
    return gap.end() if gap else start


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Refuses a repeated key, of which `json` would silently keep the last."""
    entries: dict[str, object] = {}
    for key, value in pairs:
        if key in entries:
            raise UnreadableError(f"the key {quote(key)} appears twice in one object")
        entries[key] = value
    return entries


def _render(verdict: Verdict, line: int, args: argparse.Namespace) -> list[str]:
    if args.json:
        return [json.dumps(verdict.to_json())]
    perft = [] if verdict.perft is None else [f"Perft {args.perft}: {verdict.perft}"]
    return [f"Record on line {line}", "", *report(verdict), *perft, ""]


def _print(lines: list[str], stream: TextIO | None) -> None:
    """Escapes whatever would drive the terminal or does not fit its encoding."""
    if stream is None:
        return
    encoding = stream.encoding or "ascii"
    text = "".join(f"{printable(line)}\n" for line in lines)
    stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
    stream.flush()
