"""Cuts written moves into actions. What it cannot place becomes an action, to be refused."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from dueling.rules.status import Status
from dueling.rules.words import quote

SCORES = {"1-0": "white", "0-1": "black", "1/2-1/2": None}
NO_SCORE = "*"
QUOTED = r'"(?:[^"\\\n]|\\.)*"'

_DASH = "[-\u2010-\u2015\u2212]"
_APART = r"\s,;|\ufeff\u200b\x1a"
_END = rf"(?![^{_APART}{{\[])"
_MARKS = rf"[+#!?]*\.?{_END}"
_SQUARE = "[a-h][1-8]"
_HALF = "(?:1/2|\u00bd|0[.,]5)"
_OTHER_LINK = f"(?:{_DASH}>?|[:\u00d7\u2192])"
_LINK = f"(?:{_OTHER_LINK}|x)"
_HEADING = r"(?:moves?|no\.?|#|white|black|summon and square|cost|left)"
_TO = rf"[ \t]*(?:{_DASH}|:)[ \t]*"
# Each way to write a result, with its score and the ending that it names.
_RESULTS: dict[str, tuple[str, Status | None]] = {
    f"1{_TO}0|white +(?:wins|won)": ("1-0", None),
    f"0{_TO}1|black +(?:wins|won)": ("0-1", None),
    "black +resign(?:s|ed)": ("1-0", Status.RESIGNATION),
    "white +resign(?:s|ed)": ("0-1", Status.RESIGNATION),
    "draw +agreed": ("1/2-1/2", Status.AGREEMENT),
    f"{_HALF}{_TO}{_HALF}|drawn?": ("1/2-1/2", None),
    r"\*": (NO_SCORE, None),
}


@dataclass(frozen=True)
class SheetEntry:
    """An action or a correction, as it was written."""

    text: str
    line: int
    # The move number that it was written under.
    number: int | None = None
    is_correction: bool = False
    # Why the reading must stop here, whatever the position.
    fault: str = ""


@dataclass(frozen=True)
class Sheet:
    entries: list[SheetEntry]
    # One of SCORES, NO_SCORE, or None if the text ends without one.
    score: str | None = None
    # How it ended, if the result says: "White resigns".
    ending: Status | None = None


@dataclass
class _Row:
    number: int | None
    line: int
    entries: list[SheetEntry] = field(default_factory=list)


def read_sheet(text: str, names: Iterable[str] = (), first_line: int = 1) -> Sheet:
    """Reads moves in any layout. `names` are the formula names that may hold spaces."""
    tokens = list(_tokens(text, names, first_line))
    score, ending = _take_result(tokens)
    if score is None:
        tokens = list(_with_stray_figures(tokens))
    # Numbers start again from 1 where a muster was numbered on its own.
    runs = [[_Row(None, first_line)]]
    for kind, entry in tokens:
        row = runs[-1][-1]
        if kind == "score":
            entry = replace(entry, fault=f"The result {quote(entry.text)} must come last")
        if kind != "number":
            row.entries.append(replace(entry, number=row.number))
        elif (number := int(entry.text)) != row.number:
            if number == 1 or row.number is None:
                runs.append([])
            runs[-1].append(_Row(number, entry.line))
    return Sheet([entry for run in runs for entry in _in_order(run)], score, ending)


def read_summons(text: str, names: Iterable[str] = ()) -> list[SheetEntry]:
    """Reads one side's table of summons, whose figures (row, cost, pool left) are not actions."""
    return [entry for kind, entry in _tokens(text, names, 1) if kind != "number"]


def _take_result(tokens: list[tuple[str, SheetEntry]]) -> tuple[str | None, Status | None]:
    """Removes the result from the end. It may be said twice, as in "White resigns, 0-1"."""
    score, ending = None, None
    while tokens and tokens[-1][0] == "score":
        text = tokens[-1][1].text
        said, how = next(v for k, v in _RESULTS.items() if re.fullmatch(k, text, re.IGNORECASE))
        if score not in (None, said):
            break
        score, ending = said, ending or how
        tokens.pop()
    return score, ending


def _with_stray_figures(tokens: list[tuple[str, SheetEntry]]) -> Iterator[tuple[str, SheetEntry]]:
    """Faults a 0 that numbers no action, or a 1 after the last: part of a result like "1 0"."""
    has_actions = any(kind != "number" for kind, _ in tokens)
    for (kind, entry), following in zip_longest(tokens, [kind for kind, _ in tokens[1:]]):
        figure = int(entry.text) if kind == "number" else None
        is_stray_zero = figure == 0 and following in (None, "number")
        if is_stray_zero or (figure == 1 and has_actions and following is None):
            fault = f"The figure {figure} numbers no move. Write a result as 1-0, 0-1 or 1/2-1/2"
            yield "unknown", replace(entry, fault=fault)
        else:
            yield kind, entry


def _in_order(rows: list[_Row]) -> Iterator[SheetEntry]:
    """Yields entries by move number, as columns may be typed across. A lost row is a fault."""
    previous = None
    for row in sorted((row for row in rows if row.entries), key=lambda row: row.number or 0):
        if previous is not None and row.number != previous + 1:
            twice = row.number == previous
            fault = (
                f"Move {previous} is there twice" if twice else f"Move {previous + 1} is missing"
            )
            row.entries[0] = replace(row.entries[0], fault=fault)
        previous = row.number
        yield from row.entries


def _tokens(text: str, names: Iterable[str], line: int) -> Iterator[tuple[str, SheetEntry]]:
    for match in _pattern(names).finditer(text.replace("\u00a0", " ")):
        kind = match.lastgroup or ""
        if kind == "move":
            yield kind, SheetEntry(re.sub(f"^(..) *{_OTHER_LINK}", r"\1-", match[kind]), line)
        elif kind:
            yield kind, SheetEntry(match[kind], line, is_correction=kind == "correction")
        line += match[0].count("\n")


def _pattern(names: Iterable[str]) -> re.Pattern[str]:
    """Builds a tokenizer that matches at every character. Unnamed branches hold no action."""
    spaced = (" +".join(map(re.escape, name.split())) for name in names if " " in name.strip())
    name = "|".join(sorted(spaced, key=len, reverse=True)) or "(?!)"
    promotion = rf" *= *(?:{name}|[^{_APART}+#!?.{{@]+)"
    branches = [
        rf"^[ \t|]*{_HEADING}(?:[ \t,;|]+{_HEADING})+[ \t,;|]*$",
        rf"[{_APART}]",
        r"\{[^{}]*\}",
        rf"\[Correction\s+(?P<correction>{QUOTED})\s*\]",
        rf"(?P<named>(?:{name}) *@ *{_SQUARE}){_MARKS}",
        # "draw?" is an offer.
        rf"(?P<score>{'|'.join(_RESULTS)})(?! *@)[+#!]*\.?{_END}",
        rf"(?P<number>[0-9]{{1,5}})(?:\.+|[):\u2026]|{_END})",
        # An empty cell.
        rf"(?:{_DASH}|[.\u2026])+{_END}",
        rf"(?P<move>{_SQUARE} *(?:{_LINK} *)?{_SQUARE}(?:{promotion})?){_MARKS}",
        rf"(?P<action>done(?! *@)|[^{_APART}@]{{1,200}} *@ *{_SQUARE}){_MARKS}",
        rf"(?P<unknown>[^{_APART}]+)",
    ]
    return re.compile("|".join(branches), re.IGNORECASE | re.MULTILINE)
