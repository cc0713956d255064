"""Reading and writing CSV files and workbooks. It needs no Django, and knows no table of ours."""

from larp.base.tables.cells import Cell, parse_whole_number, quote, tidy
from larp.base.tables.csv_files import write_csv
from larp.base.tables.grid import WHOLE_ROW, Grid, GridRow, left_out, read_grid
from larp.base.tables.headers import Column
from larp.base.tables.limits import (
    LARGEST_FILE,
    MOST_ROWS,
    TableError,
    TableTooLarge,
    too_many_bytes,
)
from larp.base.tables.reading import Record, Table, read_table
from larp.base.tables.xlsx_files import write_xlsx

__all__ = [
    "LARGEST_FILE",
    "MOST_ROWS",
    "WHOLE_ROW",
    "Cell",
    "Column",
    "Grid",
    "GridRow",
    "Record",
    "Table",
    "TableError",
    "TableTooLarge",
    "left_out",
    "parse_whole_number",
    "quote",
    "read_grid",
    "read_table",
    "tidy",
    "too_many_bytes",
    "write_csv",
    "write_xlsx",
]
