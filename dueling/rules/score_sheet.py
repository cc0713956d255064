"""Cuts written moves into actions. What it cannot place becomes an action, to be refused.

Only the position tells whether `e2 e4` is one move or two, so `take_action` makes the last cut.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest

import chess

from dueling.rules.duel import Duel
from dueling.rules.fields import LONGEST_NAME
from dueling.rules.fitting import StandIns
from dueling.rules.notation import CASTLING, DASH, FIGURINE, LINK, MARK, SQUARE
from dueling.rules.record import MOST_ACTIONS, MOST_TAGS
from dueling.rules.refusal import Refusal
from dueling.rules.status import Status
from dueling.rules.strict_json import UnreadableError
from dueling.rules.words import quote

SCORES = {"1-0": "white", "0-1": "black", "1/2-1/2": None}
NO_SCORE = "*"
QUOTED = r'"(?:[^"\\\n]++|\\.)*+"'
# Each action may have a number, two squares, a mark and a comment, with a gap after each.
_MOST_PIECES = 12 * MOST_ACTIONS
_MOST_ENTRIES = 2 * MOST_ACTIONS + MOST_TAGS

_APART = r"\s,;|\ufeff\u200b\x1a"
_END = rf"(?![^{_APART}{{\[])"
_MARKS = rf"{MARK}{{0,200}}\.?{_END}"
_HALF = "(?:1/2|\u00bd|0[.,]5)"
# What may stand between the squares of one move, and also between two moves.
_GAP = re.compile(f" +(?:{DASH} +)?")
_ONE_SQUARE = re.compile(SQUARE, re.IGNORECASE)
_WORD = rf"(?:{FIGURINE}|[^\W\d_][^{_APART}\d+#!?.={{@]{{0,200}})"
_QUOTED_CELL = re.compile(r'(?<![^,;\t\n])"([^"\n]*)"(?![^,;\t\n])')
_TAG = re.compile(rf"\[ *(\w+) +({QUOTED}) *\]")
_HEADING = r"(?:moves?|no\.?|#|white|black|summon and square|cost|left)"
_TO = rf"[ \t]*(?:{DASH}|:)[ \t]*"
# Each way to write a result, with its score and the ending that it names.
_RESULTS: dict[str, tuple[str, Status | None]] = {
    f"1{_TO}0|white +(?:wins|won)": ("1-0", None),
    f"0{_TO}1|black +(?:wins|won)": ("0-1", None),
    "black +resign(?:s|ed)": ("1-0", Status.RESIGNATION),
    "white +resign(?:s|ed)": ("0-1", Status.RESIGNATION),
    "draw +agreed": ("1/2-1/2", Status.AGREEMENT),
    f"{_HALF}{_TO}{_HALF}|drawn?(?! +{SQUARE})": ("1/2-1/2", None),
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
    # Whether it may be the first half of a move, whose second square is the next entry.
    may_continue: bool = False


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
    """Reads moves in any layout. `names` are the formulas' names and codes.

    Raises `UnreadableError` as soon as there is more than a record could hold.
    """
    tags, tokens = _take_tags(list(_tokens(text, names, first_line)))
    score, ending = _take_result(tokens)
    tokens = [*_tag_faults(tags, score), *tokens]
    if score is None:
        tokens = list(_with_stray_figures(tokens))
    # Numbers start again from 1 where a muster was numbered on its own.
    runs = [[_Row(None, first_line)]]
    for kind, entry in tokens:
        row = runs[-1][-1]
        if kind == "score":
            entry = replace(entry, fault=f"The result {quote(entry.text)} must come last")
        elif kind == "tag":
            fault = "A tag among the moves starts another game. Enter one at a time"
            entry = replace(entry, fault=fault)
        if kind != "number":
            row.entries.append(replace(entry, number=row.number))
        elif (number := int(entry.text)) != row.number:
            if number == 1 or row.number is None:
                runs.append([])
            runs[-1].append(_Row(number, entry.line))
    return Sheet([entry for run in runs for entry in _in_order(run)], score, ending)


def read_summons(text: str, names: Iterable[str] = ()) -> list[SheetEntry]:
    """Reads one side's table of summons, whose figures (row, cost, pool left) are not actions."""
    tokens = _tokens(text, names, 1)
    return [replace(entry, may_continue=False) for kind, entry in tokens if kind != "number"]


def take_action(
    entries: deque[SheetEntry], board: Duel, stand_ins: StandIns | None = None
) -> SheetEntry:
    """Removes the next action from the entries: `e2 e4` is one if the mover has a piece on e2."""
    first = entries.popleft()
    if not first.may_continue:
        return first
    piece = board.position.pieces.get(chess.parse_square(first.text[-2:].lower()))
    if piece is None or piece.color != board.to_act:
        return first
    whole = replace(first, text=f"{first.text} {entries[0].text}", may_continue=False)
    if not _ONE_SQUARE.fullmatch(first.text):
        # Unless it is a move such as Ng1 f3, the fault is in the first half.
        try:
            board.parse_action(whole.text, stand_ins)
        except Refusal:
            return first
    entries.popleft()
    return whole


def _take_tags(
    tokens: list[tuple[str, SheetEntry]],
) -> tuple[list[SheetEntry], list[tuple[str, SheetEntry]]]:
    """Parts the PGN tags at the head of a sheet from the rest."""
    count = next((at for at, (kind, _) in enumerate(tokens) if kind != "tag"), len(tokens))
    return [entry for _, entry in tokens[:count]], tokens[count:]


def _tag_faults(tags: list[SheetEntry], score: str | None) -> Iterator[tuple[str, SheetEntry]]:
    """Faults the tags that would change the duel. Any other is a remark."""
    for tag in tags:
        name, value = _TAG.findall(tag.text)[0]
        said, _ = _take_result([("score", SheetEntry(value[1:-1], tag.line))])
        if name.lower() in ("fen", "position"):
            fault = "A sheet cannot set up a position. Delete this tag if the duel began as usual"
        elif name.lower() == "result" and said in SCORES and said != score:
            fault = f"This tag says {said}, but the moves do not end in it"
        else:
            continue
        yield "unknown", replace(tag, fault=fault)


def _take_result(tokens: list[tuple[str, SheetEntry]]) -> tuple[str | None, Status | None]:
    """Removes the result from the end. It may be said twice, as in "White resigns, 0-1"."""
    score, ending = None, None
    while tokens and tokens[-1][0] == "score":
        text = tokens[-1][1].text
        meanings = (v for k, v in _RESULTS.items() if re.fullmatch(k, text, re.IGNORECASE))
        said, how = next(meanings, (None, None))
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
    text = _QUOTED_CELL.sub(r"\1", re.sub("[\u00a0\u2009\u202f]", " ", text))
    matches, entries = [], 0
    for pieces, match in enumerate(_pattern(names).finditer(text)):
        if match.lastgroup:
            matches.append((match, line))
            entries += match.lastgroup != "number"
        if entries > _MOST_ENTRIES or pieces > _MOST_PIECES:
            raise UnreadableError(
                f"line {line}: the moves go on too long; the limit is {MOST_ACTIONS} actions"
            )
        line += match[0].count("\n")
    for index, (match, at) in enumerate(matches, 1):
        kind = match.lastgroup or ""
        entry = SheetEntry(match[kind], at, is_correction=kind == "correction")
        if kind == "variation":
            entry = replace(entry, fault="A variation was not played. Delete it")
        elif index < len(matches) and _may_be_halves(match, matches[index][0]):
            entry = replace(entry, may_continue=True)
        yield kind, entry


def _may_be_halves(first: re.Match[str], second: re.Match[str]) -> bool:
    return bool(
        first.lastgroup == second.lastgroup == "move"
        and _ONE_SQUARE.fullmatch(first[0][-2:])
        and "=" not in first[0]
        and _ONE_SQUARE.match(second[0])
        and _GAP.fullmatch(first.string, first.end(), second.start())
    )


def _pattern(names: Iterable[str]) -> re.Pattern[str]:
    """Builds a tokenizer that matches at every character. Unnamed branches hold no action."""
    # A longer one is refused later, and would take long to compile.
    names = [name for name in names if len(name) <= LONGEST_NAME]
    spaced = (" +".join(map(re.escape, name.split())) for name in names if name.split()[1:])
    name = "|".join(sorted(spaced, key=len, reverse=True)) or "(?!)"
    piece, link = f"(?:(?:{name}|{_WORD}) *+)??", f"(?:{LINK} *)?"
    # Lazy, so as to leave the marks.
    formula = rf"(?:{name}|[^{_APART}+#!?.{{@]{{1,200}}?)"
    ending = rf"{SQUARE}(?: *= *{formula}|(?<=[18]){formula})?"
    # A formula may be called what a mark is.
    is_piece = f"(?-i:EP|Ep) +{SQUARE}" if "ep" in map(str.lower, names) else "(?!)"
    no_name = f"(?!(?:{name}) *x?{SQUARE})"
    branches = [
        rf"^[ \t|]*{_HEADING}(?:[ \t,;|]+{_HEADING})+[ \t,;|]*$",
        # A gap stops at the start of its last line, where headings may be.
        rf"[{_APART}]*\n|[{_APART}]+",
        r"\{[^{}]*\}",
        rf"\[Correction\s+(?P<correction>{QUOTED})\s*\]",
        rf"(?P<tag>\[ *\w+ +{QUOTED} *\])",
        r"(?P<variation>\( *[0-9]{1,5}\.[^()\n]*\)?)",
        rf"(?P<named>(?:{name}) *@ *{SQUARE}){_MARKS}",
        rf"(?P<castling>{CASTLING}){_MARKS}",
        # "draw?" is an offer.
        rf"{no_name}(?P<score>{'|'.join(_RESULTS)})(?! *@)[+#!]*\.?{_END}",
        rf"{no_name}(?P<number>[0-9]{{1,5}})(?:\.+|[):\u2026]|{_END})",
        # An empty cell.
        rf"(?:{DASH}|[.\u2026])+{_END}",
        rf"(?!{is_piece}){MARK}{{1,200}}(?! *@){_END}",
        rf"{no_name}(?P<done>done)(?! *@){_MARKS}",
        # A move that gives both squares, and then one that gives only the last.
        rf"(?P<whole>{piece}{SQUARE}(?!{_GAP.pattern}{SQUARE}) *{link}{ending}){_MARKS}",
        rf"(?P<move>{piece}(?:[a-h] *|(?<![a-h])[1-8] *)??{link}{ending}){_MARKS}",
        rf"(?P<summon>[^{_APART}@]{{1,200}} *@ *{SQUARE}){_MARKS}",
        rf"(?P<unknown>[^{_APART}]+)",
    ]
    return re.compile("|".join(branches), re.IGNORECASE | re.MULTILINE)
