"""What a cell holds, however it was typed."""

import re
import unicodedata
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal

from larp.base.tables.limits import TableError

Cell = str | int | datetime | None
# A row's number as a spreadsheet shows it, and its cells.
Row = tuple[int, list[str]]

ERROR_VALUES = ("#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!")

_INVISIBLE = "\N{ZERO WIDTH SPACE}\N{WORD JOINER}\N{BYTE ORDER MARK}\N{LRM}\N{RLM}"
_FORMULA_SIGN = r"[=+\-@\uff1d\uff0b\uff0d\uff20]"
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
# What a spreadsheet would take for a formula, a number, a date, a time or a truth value.
_NOT_TEXT = re.compile(
    rf"({_FORMULA_SIGN}|#).*|true|false|[$£€(.]?\d[\d\s.,:/%e+\-)]*([ap]m)?"
    rf"|{_MONTH}[ \-/]\d[\d ,]*|\d+[ \-/]{_MONTH}[ \-/\d]*",
    re.IGNORECASE | re.DOTALL,
)
# A spreadsheet that splits on semicolons or tabs sees no quoted cell in the middle of a line. It
# starts a new cell after each of those, and a new row after a line break.
_SPLIT = r"(?<=[;\t\r\n])"
_FORMULA_AHEAD = rf"(?=['\" \xa0]*{_FORMULA_SIGN})"
_INNER_FORMULA = re.compile(_SPLIT + _FORMULA_AHEAD)
_INNER_GUARD = re.compile(f"{_SPLIT}'{_FORMULA_AHEAD}")
# Composing one endless run of accents would take minutes.
_STRETCH = re.compile(r".{1,200}(?= |$)|.{1,200}", re.DOTALL)
_NUMBER = re.compile(r"[+-]?\d{1,15}([.,]\d{0,20})?(e[+-]?\d{1,2})?", re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


class Unreadable(str):
    """A cell in which a spreadsheet's formula failed, as against text that looks like one."""

    @property
    def fault(self) -> str:
        return f"the spreadsheet shows the error {self} here."


@dataclass
class Sheet:
    """The rows that hold anything, up to just past the limit. A CSV file's has no name."""

    name: str
    rows: list[Row] = field(default_factory=list)
    is_hidden: bool = False
    # Whether cells were left out, past the last column that is read.
    is_too_wide: bool = False
    notices: list[str] = field(default_factory=list)
    # Why it cannot be used, which matters only if it is the one chosen.
    refusal: TableError | None = None


def column_letter(index: int) -> str:
    """A for 0, and AA for 26."""
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def column_index(letters: str) -> int:
    """0 for A, and 26 for AA."""
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def tidy(text: str) -> str:
    """The text with one kind of line break, composed accents and nothing stray at its ends."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not unicodedata.is_normalized("NFC", text):
        text = _STRETCH.sub(lambda match: unicodedata.normalize("NFC", match[0]), text)
    return text.strip().strip(f"{_INVISIBLE} \N{NO-BREAK SPACE}").strip()


def passes_for_text(text: str) -> bool:
    """Whether a spreadsheet would leave this as it is. Leading apostrophes do not count."""
    return not _NOT_TEXT.fullmatch(text.lstrip("' \t\r\n"))


def guard(text: str) -> str:
    """Mark text that a spreadsheet would run or convert, with an apostrophe."""
    text = _INNER_FORMULA.sub("'", text)
    return text if passes_for_text(text) else f"'{text}"


def unguard(text: str) -> str:
    """Undo `guard`. An apostrophe that it would not have written belongs to the text."""
    if text.startswith("'") and not passes_for_text(text):
        text = text[1:]
    return _INNER_GUARD.sub("", text)


def parse_whole_number(text: str) -> int:
    """Read 12, 12.0 or 12,00, in any script's digits. Raises ValueError, with a sentence."""
    plain = unicodedata.normalize("NFKC", text[:100]).replace("\N{MINUS SIGN}", "-")
    if _THOUSANDS_OR_DECIMALS.fullmatch(plain):
        raise ValueError(f"{quote(text)} could be thousands or decimals. Write only digits.")
    if _NUMBER.fullmatch(plain):
        number = Decimal(plain.replace(",", "."))
        # A spreadsheet's arithmetic leaves such dust as 11.999999999999998.
        if abs(number - round(number)) < Decimal("1e-9"):
            return round(number)
    raise ValueError(f"{quote(text)} is not a whole number.")


def quote(text: str) -> str:
    """A cell's text, short and printable enough for a message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:40])
    return f"“{shown}{'…' if len(text) > 40 else ''}”"
