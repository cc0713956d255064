"""Workbooks for the tests, from cells or from raw XML."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

SHEET = "xl/worksheets/sheet1.xml"
STYLES = "xl/styles.xml"
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def workbook(*sheets, merge=None):
    """Its sheets are Sheet1, Sheet2 and so on. Each is given as rows, or as cells by address."""
    book, output = Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet{number}")
        if isinstance(rows, dict):
            for address, value in rows.items():
                sheet[address] = value
        else:
            for row in rows:
                sheet.append(row)
    if merge:
        sheet.merge_cells(merge)
    book.save(output)
    return output.getvalue()


def parts_of(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def zipped(parts):
    with ZipFile(output := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text.encode(errors="surrogatepass"))
    return output.getvalue()


def xlsx(rows="", strings=None, styles=""):
    """A workbook with the rows "name" and "Ada", and then more XML."""
    parts = parts_of(workbook([["name"], ["Ada"]]))
    parts[SHEET] = (
        f'<worksheet xmlns="{MAIN}"><sheetData>'
        + "".join(
            f'<row><c t="inlineStr"><is><t>{text}</t></is></c></row>' for text in ("name", "Ada")
        )
        + f"{rows}</sheetData></worksheet>"
    )
    parts[STYLES] = parts[STYLES].replace("</cellXfs>", f"{styles}</cellXfs>")
    if strings:
        parts["xl/sharedStrings.xml"] = f'<sst xmlns="{MAIN}">{strings}</sst>'
    return zipped(parts)


def ods_row(text="", down=1, across=1):
    value = f' office:value-type="string"><text:p>{text}</text:p>' if text else ">"
    return (
        f'<table:table-row table:number-rows-repeated="{down}"><table:table-cell '
        f'table:number-columns-repeated="{across}"{value}</table:table-cell></table:table-row>'
    )


def ods(rows="", manifest=""):
    """As `xlsx`."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "manifest")
    )
    table = (
        f'<table:table table:name="Sheet1">{ods_row("name")}{ods_row("Ada")}{rows}</table:table>'
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest {spaces}>{manifest}</manifest:manifest>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f"{table}</office:spreadsheet></office:body></office:document-content>",
        }
    )
