"""The page that a phone keeps. It holds no data, so it is the same for everyone."""

import json
import re

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.urls.converters import SlugConverter
from django.views.decorators.http import require_safe

from larp.base.server.middleware import Handler

KEPT_FOR_A_WEEK = "private, max-age=604800"


@require_safe
def my_sheet(request: HttpRequest, slug: str) -> HttpResponse:
    return _shell(slug)


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker's scope is the folder that it is served from, so it cannot be a static file."""
    script = f"importScripts({json.dumps(static('js/sheet/worker.js'))});\n"
    return HttpResponse(script, content_type="text/javascript")


def stand_ins(get_response: Handler) -> Handler:
    """Let a phone put the shell in its cache under the site's front page and sign-in link too.

    Plain http has no other way to answer those addresses with no server. Opened there, the shell
    passes on to the real page if the server answers, and to the stored sheet if it does not.
    """

    def respond(request: HttpRequest) -> HttpResponse:
        slug = request.headers.get("X-Stand-In-For", "")
        if (
            re.fullmatch(SlugConverter.regex, slug)
            and request.method == "GET"
            and request.path in _entrances()
        ):
            return _shell(slug)
        return get_response(request)

    return respond


def _entrances() -> list[str]:
    return [reverse("home"), reverse("follow-link")]


def _shell(slug: str) -> HttpResponse:
    addresses = {
        "slug": slug,
        "shell": reverse("my-sheet", args=[slug]),
        "snapshot": reverse("sheet-snapshot", args=[slug]),
        "outbox": reverse("api-queued-spend", args=[slug]),
        "characters": reverse("characters", args=[slug]),
        "signIn": reverse("sign-in"),
        "health": reverse("health"),
        "worker": reverse("service-worker"),
        "entrances": _entrances(),
    }
    # Without the request: to touch the session would add `Vary: Cookie`, and spoil the cache.
    page = render_to_string("sheet/shell.html", {"addresses": addresses})
    return HttpResponse(page, headers={"Cache-Control": KEPT_FOR_A_WEEK})
