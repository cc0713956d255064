"""Reading and writing tables as CSV and XLSX. It needs no Django, and knows no table of ours."""

from larp.tabular.cells import Cell, parse_whole_number, quote, tidy
from larp.tabular.csv_files import write_csv
from larp.tabular.headers import Column
from larp.tabular.limits import LARGEST_FILE, MOST_ROWS, TableError, TableTooLarge, too_many_bytes
from larp.tabular.reading import Record, Table, read_table
from larp.tabular.xlsx_files import write_xlsx

__all__ = [
    "LARGEST_FILE",
    "MOST_ROWS",
    "Cell",
    "Column",
    "Record",
    "Table",
    "TableError",
    "TableTooLarge",
    "parse_whole_number",
    "quote",
    "read_table",
    "tidy",
    "too_many_bytes",
    "write_csv",
    "write_xlsx",
]
