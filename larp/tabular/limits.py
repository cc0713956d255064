from larp.tabular.errors import TableTooLarge

LARGEST_FILE = 10 * 1024 * 1024
# A small workbook can unpack to enough XML to keep a laptop busy for minutes.
LARGEST_UNPACKED = 20 * 1024 * 1024
MOST_ROWS = 20_000
MOST_COLUMNS = 100
# How many rows that hold anything are searched for the header.
HEADER_WITHIN = 50


def too_many_bytes() -> TableTooLarge:
    return TableTooLarge(
        f"The file is larger than {LARGEST_FILE >> 20} MB. Split it into smaller files."
    )


def too_many_rows() -> TableTooLarge:
    return TableTooLarge(f"The file has more than {MOST_ROWS:,} rows. Split it into smaller files.")
