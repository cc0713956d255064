"""What reading any imported file needs."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.conf import settings

from larp.base import tables
from larp.base.progress import report_progress
from larp.base.refusals import Invalid, Refusal
from larp.base.tables.headers import Headings

# How people write "nothing" in a cell.
DASHES = ("-", "\N{EN DASH}", "\N{EM DASH}")


class UnreadableFile(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__("unreadable_file", message)


class FileTooLarge(Refusal):
    status = 413

    def __init__(self, message: str) -> None:
        super().__init__("too_large", message)


@dataclass(frozen=True)
class Options:
    """How a person says that a file is to be read. Whatever they leave out is guessed."""

    sheet: str | None = None
    header_row: int | None = None
    # The rest are for a roster. By heading, where a column goes; and by key, a question's answer.
    columns: Mapping[str, str] = field(default_factory=dict)
    answers: Mapping[str, str] = field(default_factory=dict)
    # Make a field of each column that is left.
    add_columns: bool = False
    # Create the skills, rituals, spells and choices that the campaign lacks.
    create_missing: bool = False
    # For the preview page, which shows every suggestion in a menu before anything is saved.
    takes_suggestions: bool = False


GUESSED = Options()


def read_pairs(name: str, pairs: Sequence[str]) -> dict[str, str]:
    """Read texts such as "Race=nowhere", for the `columns` or the `answers` of Options."""
    for pair in pairs:
        if "=" not in pair:
            raise Invalid.field(name, f"{tables.quote(pair)} needs an equals sign.")
    return {key.strip(): value.strip() for key, _, value in (x.rpartition("=") for x in pairs)}


def digest_of(data: bytes, options: Options) -> str:
    return hashlib.sha256(data + repr(options).encode()).hexdigest()


def read_file(
    data: bytes, columns: Sequence[tables.Column], options: Options = GUESSED
) -> tables.Table:
    with _refusing():
        return tables.read_table(data, columns, sheet=options.sheet, header_row=options.header_row)


def read_layout(data: bytes, columns: Sequence[tables.Column], options: Options) -> tables.Grid:
    """The sheet and the header that `read_file` takes, even if that lacks a required column."""
    headings = Headings(columns)
    return read_grid(data, headings.knows, headings.has_required, options)


def read_grid(
    data: bytes,
    is_known: Callable[[str], bool],
    is_enough: Callable[[Sequence[str]], bool],
    options: Options,
) -> tables.Grid:
    with _refusing():
        return tables.read_grid(
            data, is_known, sheet=options.sheet, header_row=options.header_row, is_enough=is_enough
        )


@contextmanager
def _refusing() -> Iterator[None]:
    report_progress(0, 1, "Reading the file")
    try:
        yield
    except tables.TableTooLarge as error:
        raise FileTooLarge(str(error)) from error
    except tables.TableError as error:
        raise UnreadableFile(str(error)) from error


def sound_cells(record: tables.Record) -> dict[str, str]:
    """The cells that none of the record's faults is about."""
    return {
        column: text
        for column, text in record.cells.items()
        if not any(fault.startswith(f"{column}:") for fault in record.faults)
    }


def require_whole_file(request_size: int) -> None:
    """Refuse a request so large that the server cut it short, and its file seems missing."""
    if request_size > settings.LARGEST_REQUEST:
        raise FileTooLarge(str(tables.too_many_bytes()))
