"""What reading any imported file needs."""

from collections.abc import Sequence

from django.conf import settings

from larp.base import tables
from larp.base.refusals import Refusal

# How people write "nothing" in a cell.
DASHES = ("-", "\N{EN DASH}", "\N{EM DASH}")


class UnreadableFile(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__("unreadable_file", message)


class FileTooLarge(Refusal):
    status = 413

    def __init__(self, message: str) -> None:
        super().__init__("too_large", message)


def read_file(data: bytes, columns: Sequence[tables.Column]) -> tables.Table:
    try:
        return tables.read_table(data, columns)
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
