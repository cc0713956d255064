"""A character's notices: all of them, and clearing the unread ones off the sheet."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import get_character
from larp.campaign.notices import services
from larp.campaign.notices.queries import get_notice, own_notices
from larp.campaign.web.pages import BUTTON, campaign_page, go, paged, write


@campaign_page(Role.PLAYER)
def notice_list(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = get_character(viewer, character_id)
    page = paged(request, own_notices(viewer).filter(character=character))
    return render(request, "sheet/all_notices.html", {"character": character, "page": page})


@campaign_page(Role.PLAYER, BUTTON)
def mark_read(request: HttpRequest, viewer: Viewer, notice_id: UUID) -> HttpResponse:
    notice = write(request, services.mark_read, viewer, get_notice(viewer, notice_id))
    return go(viewer, "sheet", notice.character.uuid)
