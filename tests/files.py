"""What the writers of files write, as bytes."""

import io

from larp.base.tables import write_csv, write_xlsx
from larp.campaign.registrations.table import write_registrations
from larp.campaign.spreadsheets.exports import write_export


def _as_bytes(write):
    def written(*args, **kwargs):
        file = io.BytesIO()
        write(*args, file, **kwargs)
        return file.getvalue()

    return written


csv_of, xlsx_of = _as_bytes(write_csv), _as_bytes(write_xlsx)
export_table, export_registrations = _as_bytes(write_export), _as_bytes(write_registrations)
