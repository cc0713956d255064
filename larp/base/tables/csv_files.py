import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import islice

from larp.base.tables.cells import ERROR_VALUES, Cell, ErrorValue, guard, tidy, unguard
from larp.base.tables.headers import Headings, Row
from larp.base.tables.limits import HEADER_WITHIN, MOST_COLUMNS, TableError

_SEPARATORS = ",;\t|"
# Excel obeys such a first line, and does not count it as a row.
_SEPARATOR_LINE = re.compile(r'"?sep=.?"?[,;\t]*(\r\n|\r|\n)', re.IGNORECASE)
_HEAD = 100_000


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """Write UTF-8 CSV, with an apostrophe before text that a spreadsheet would run or convert."""
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(map(guard, header))
    writer.writerows(map(_written, row) for row in rows)
    return output.getvalue().encode()


def _written(cell: Cell) -> Cell:
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "seconds")
    return guard(cell) if isinstance(cell, str) else cell


def read_csv(text: str, headings: Headings) -> Iterator[Row]:
    """The rows that hold anything, split by the separator that finds the most known headings."""
    if line := _SEPARATOR_LINE.match(text):
        text = text[line.end() :]
    # Old DOS programs end a file with Ctrl-Z.
    text = text.rstrip("\x1a")
    separator = max(_SEPARATORS, key=lambda each: headings.best_score(_head(text, each)))
    return _rows(text, separator)


def _head(text: str, separator: str) -> Iterator[Row]:
    with suppress(TableError):
        yield from islice(_rows(text[:_HEAD], separator, strict=False), HEADER_WITHIN)


def _rows(text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    lines = io.StringIO(_without_spaces_after_quotes(text, separator), newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(cells) and any(values := [_value(cell) for cell in cells[:MOST_COLUMNS]]):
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
    return ErrorValue(text) if text in ERROR_VALUES else tidy(unguard(text))
