"""The sheet that a phone keeps. It holds no data, so it is the same for everyone."""

import json
from functools import lru_cache

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from larp.base.web.kept_pages import cacheable, draw_kept_page
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import own_characters
from larp.campaign.sheet.web.sheet import KEEPS_SHEET
from larp.campaign.web.pages import campaign_page, go


@require_safe
def my_sheet(request: HttpRequest, slug: str) -> HttpResponse:
    return cacheable(_shell(slug))


@lru_cache(maxsize=64)
def _shell(slug: str) -> str:
    addresses = {
        "slug": slug,
        "shell": reverse("my-sheet", args=[slug]),
        "plain": reverse("my-plain-sheet", args=[slug]),
        "snapshot": reverse("sheet-snapshot", args=[slug]),
        "outbox": reverse("api-queued-spend", args=[slug]),
        "signIn": reverse("sign-in"),
    }
    return draw_kept_page("sheet/shell.html", {"addresses": addresses}, fallback=addresses["plain"])


@campaign_page(Role.PLAYER)
def my_plain_sheet(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Where a browser goes that cannot run the kept sheet."""
    messages.info(
        request,
        "This browser could not keep your sheet, so it works only in range. "
        "Any spend that was pending is still on this phone: do not enter it again.",
    )
    active = [each for each in own_characters(viewer) if each.is_active]
    response = go(viewer, "sheet", active[0].uuid) if active else go(viewer, "characters")
    response.delete_cookie(KEEPS_SHEET)
    return response


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker's scope is the folder that it is served from, so it cannot be a static file."""
    script = f"importScripts({json.dumps(static('js/kept/worker.js'))});\n"
    return HttpResponse(script, content_type="text/javascript")
