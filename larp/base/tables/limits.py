"""The limits on a file, and the errors for one that passes them or cannot be read."""

LARGEST_FILE = 10 * 1024 * 1024
# A small workbook can unpack to enough XML to keep a laptop busy for minutes.
LARGEST_UNPACKED = 20 * 1024 * 1024
MOST_ROWS = 20_000
MOST_COLUMNS = 100
# How many rows that hold anything are searched for the header.
HEADER_WITHIN = 50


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
