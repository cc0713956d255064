"""The limits on a file, and the errors for one that passes them or cannot be read."""

LARGEST_FILE = 10 * 1024 * 1024
MOST_ROWS = 20_000
MOST_COLUMNS = 100
# How many rows that hold anything are searched for the header.
HEADER_WITHIN = 50

# A small workbook can unpack to a great deal of XML, and repeat one long text in every cell.
LARGEST_UNPACKED = 100 * 1024 * 1024
MOST_TEXT = 20_000_000
# calamine's own limit on the rectangle that a sheet's filled cells span.
MOST_SPANNED = 100_000_000
# For the process that reads it.
MOST_MEMORY = 600 * 1024 * 1024
MOST_SECONDS = 7

# What spreadsheets allow in a workbook: rows, and letters in a cell.
MOST_WRITTEN_ROWS = 1_048_576
LONGEST_WRITTEN = 32_767

COPY_THE_TABLE = "Copy the table alone into a new workbook, or save it as CSV."


class TableError(Exception):
    """A file that cannot be read as a table. The message names the cause and the way out."""


class TableTooLarge(TableError):
    """A file past one of the limits."""


def too_many_bytes() -> TableTooLarge:
    return TableTooLarge(
        f"The file is larger than {LARGEST_FILE >> 20} MB. Split it into smaller files."
    )


def too_many_rows() -> TableTooLarge:
    return TableTooLarge(f"The file has more than {MOST_ROWS:,} rows. Split it into smaller files.")


def too_many_to_write() -> TableTooLarge:
    return TableTooLarge(f"A workbook holds {MOST_WRITTEN_ROWS:,} rows at most. Export it as CSV.")


def too_much_memory(subject: str) -> TableTooLarge:
    return TableTooLarge(
        f"{subject} needs more than {MOST_MEMORY >> 20} MB of memory, because it has a stray cell "
        f"far from the table, or a huge amount of text or formatting. {COPY_THE_TABLE}"
    )


def too_many_cells(subject: str) -> TableTooLarge:
    return TableTooLarge(
        f"{subject} spans more than {MOST_SPANNED:,} cells, perhaps because it has a stray one "
        f"far from the table. {COPY_THE_TABLE}"
    )


def damaged_workbook(subject: str) -> TableError:
    return TableError(f"{subject} is damaged. Save it again as XLSX, ODS or CSV.")
