import json
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from dueling.duels.queries import get_duel
from dueling.records.exports import export_record, file_name
from dueling.rules.record_text import write_text
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.pages import campaign_page


@campaign_page(Role.PLAYER)
def as_json(request: HttpRequest, viewer: Viewer, duel_id: UUID) -> HttpResponse:
    duel = get_duel(viewer, duel_id)
    return download(export_record(viewer, duel), file_name(viewer, duel, "json"))


@campaign_page(Role.PLAYER)
def as_text(request: HttpRequest, viewer: Viewer, duel_id: UUID) -> HttpResponse:
    duel = get_duel(viewer, duel_id)
    return download(export_record(viewer, duel), file_name(viewer, duel, "txt"))


def download(record: dict[str, Any], name: str) -> HttpResponse:
    """Send a record as a file, in JSON or as text by the name's suffix."""
    if name.endswith(".json"):
        text, content_type = json.dumps(record, ensure_ascii=False) + "\n", "application/json"
    else:
        text, content_type = write_text(record), "text/plain; charset=utf-8"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type=content_type, headers=headers)
