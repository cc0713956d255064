import io
from itertools import islice
from zipfile import ZipFile

from larp.base.tables import xlsx_files as xlsx
from larp.base.tables.cells import Sheet
from larp.base.tables.limits import HEADER_WITHIN, MOST_ROWS


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(data: bytes) -> list[Sheet]:
    sheets = []
    with xlsx._explaining_damage(), ZipFile(io.BytesIO(data)) as archive:
        xlsx._check_archive(archive)
        workbook = xlsx._openpyxl().load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in workbook.worksheets:
            xml = archive.read(sheet._worksheet_path)
            xlsx._check_sheet(xml)
            rows = list(islice(xlsx._rows(sheet), MOST_ROWS + HEADER_WITHIN + 1))
            xlsx._fill_merged_cells(rows, xml)
            sheets.append(Sheet(sheet.title, rows, is_hidden=sheet.sheet_state != "visible"))
    return sheets
