import json
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from dueling.duels.queries import get_duel
from dueling.records.exports import export_record, file_name
from dueling.rules.record_text import write_text
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.web.pages import campaign_page


@campaign_page(Role.PLAYER)
def as_json(request: HttpRequest, viewer: Viewer, duel_id: UUID) -> HttpResponse:
    duel = get_duel(viewer, duel_id)
    text = json.dumps(export_record(viewer, duel), ensure_ascii=False) + "\n"
    return _download(text, "application/json", file_name(viewer, duel, "json"))


@campaign_page(Role.PLAYER)
def as_text(request: HttpRequest, viewer: Viewer, duel_id: UUID) -> HttpResponse:
    duel = get_duel(viewer, duel_id)
    text = write_text(export_record(viewer, duel))
    return _download(text, "text/plain; charset=utf-8", file_name(viewer, duel, "txt"))


def _download(text: str, content_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type=content_type, headers=headers)
