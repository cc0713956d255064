import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache, lru_cache
from itertools import islice
from typing import IO

from larp.base.tables.cells import (
    ERROR_VALUES,
    Cell,
    Row,
    Sheet,
    Unreadable,
    guard,
    quote,
    tidy,
    unguard,
)
from larp.base.tables.headers import HeaderFinder, width
from larp.base.tables.limits import (
    HEADER_WITHIN,
    MOST_COLUMNS,
    MOST_ROWS,
    TableError,
    too_many_rows,
)
from larp.base.text_files import NotTextError, decode

_SEPARATORS = ",;\t|"
# Excel obeys such a first line, and does not count it as a row.
_SEPARATOR_LINE = re.compile(r'"?sep=.?"?[,;\t]*(\r\n|\r|\n)', re.IGNORECASE)
_HEAD = 100_000
_ASCII = "".join(map(chr, range(128)))
_FOREIGN_WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f]\w{0,20}")
_SAVE_AGAIN = "save it as XLSX or as “CSV UTF-8”"


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]], file: IO[bytes]) -> None:
    """Write UTF-8 CSV, with an apostrophe before text that a spreadsheet would run or convert."""
    # Names and reasons repeat from row to row.
    guarded = lru_cache(maxsize=4096)(guard)

    def written(cell: Cell) -> Cell:
        if isinstance(cell, datetime):
            return cell.isoformat(" ", "seconds")
        return guarded(cell) if isinstance(cell, str) else cell

    writer = csv.writer(codecs.getwriter("utf-8")(file))
    writer.writerow(map(guard, header))
    writer.writerows(map(written, row) for row in rows)


def read_csv(data: bytes, finder: HeaderFinder) -> Sheet:
    """The rows that hold anything, split by the separator that gives the likeliest table."""
    # Old DOS programs end a file with Ctrl-Z.
    text, notices = _text(data.rstrip(b"\x1a"))
    if line := _SEPARATOR_LINE.match(text):
        text = text[line.end() :]
    separator = max(_SEPARATORS, key=lambda each: _likelihood(text[:_HEAD], each, finder))
    sheet = Sheet("", notices=notices)
    sheet.rows += islice(_rows(text, separator, sheet), MOST_ROWS + HEADER_WITHIN + 1)
    if len(sheet.rows) > MOST_ROWS + HEADER_WITHIN:
        raise too_many_rows()
    return sheet


def _text(data: bytes) -> tuple[str, list[str]]:
    """The text, and a notice if its letters could have been misread."""
    try:
        text, encoding = decode(data)
    except NotTextError as error:
        raise TableError(f"The file cannot be read, as {error}: {_SAVE_AGAIN}.") from None
    if text.isascii() or encoding.lower().startswith("utf"):
        return text, []
    first = len(text) - len(text.lstrip(_ASCII))
    example = _FOREIGN_WORD.findall(text[max(first - 20, 0) : first + 21])[0]
    return text, [
        f"The file is not in UTF-8, and was read as {encoding}. "
        f"If letters look wrong, as in {quote(example)}, {_SAVE_AGAIN}."
    ]


def _likelihood(text: str, separator: str, finder: HeaderFinder) -> tuple[int, ...]:
    rows: list[Row] = []
    with suppress(TableError):
        rows += islice(_rows(text, separator, Sheet(""), strict=False), HEADER_WITHIN)
    if not rows:
        return ()
    header, score = finder.find(rows)
    if width(header) == 1:
        return score.is_enough, False, score.known
    alike = sum(len(cells) == len(header[1]) for _, cells in rows)
    # A separator that splits only a few rows is part of their text.
    is_usual = sum(len(cells) > 1 for _, cells in rows) * 2 > len(rows)
    return score.is_enough, is_usual or score.known > 1, score.known, alike, width(header)


def _rows(text: str, separator: str, sheet: Sheet, *, strict: bool = True) -> Iterator[Row]:
    lines = io.StringIO(_without_spaces_after_quotes(text, separator), newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    value = cache(_value)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(cells):
                sheet.is_too_wide |= any(cells[MOST_COLUMNS:])
                if any(values := list(map(value, cells[:MOST_COLUMNS]))):
                    yield number, values
    except csv.Error as error:
        if "field limit" in str(error):
            cause = "a cell is far too long, or its opening quote mark is never closed"
        else:
            cause = "a cell starts with a quote mark but does not end with one"
        raise TableError(
            f"Row {number + 1}: {cause}. Put quote marks around the whole cell, "
            "and double any inside it."
        ) from None


def _without_spaces_after_quotes(text: str, separator: str) -> str:
    # The strict reader, which is what notices an unclosed quote, would stop at them.
    if not re.search(r'"[ \xa0]', text):
        return text
    ends = rf"{re.escape(separator)}\r\n"
    cell = rf'[ \xa0]*+("(?:[^"]++|"")*+")[ \xa0]*+(?![^{ends}])|([^{ends}]++)'
    return re.sub(cell, r"\1\2", text)


def _value(cell: str) -> str:
    text = tidy(cell)
    return Unreadable(text) if text in ERROR_VALUES else tidy(unguard(text))
