"""An export as a reply. It is written to a temporary file, which the server sends in chunks."""

import codecs
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO

from django.http import FileResponse
from django.utils import timezone

from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.jobs.handover import new_spool
from larp.campaign.spreadsheets.exports import MEDIA_TYPES

Writer = Callable[[IO[bytes]], None]


def file_reply(extension: str, write: Writer, name: str = "") -> FileResponse:
    """What `write` writes, as it is. With a name, a browser saves it."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(new_spool())
        write(file)
        file.seek(0)
        on_failure.pop_all()
    reply = FileResponse(
        file, content_type=MEDIA_TYPES[extension], as_attachment=True, filename=name
    )
    if not name:
        # Or it would give the temporary file's.
        del reply["Content-Disposition"]
    return reply


def attachment(viewer: Viewer, table: str, extension: str, write: Writer) -> FileResponse:
    """What `write` writes, for a person to open in a spreadsheet."""

    def for_excel(file: IO[bytes]) -> None:
        if extension == "csv":
            # Without it, Excel garbles every accent.
            file.write(codecs.BOM_UTF8)
        write(file)

    # The slug is safe in a header and as a file's name, which the campaign's name is not.
    name = f"{viewer.campaign.slug}-{table}-{timezone.localdate()}.{extension}"
    return file_reply(extension, for_excel, name)
