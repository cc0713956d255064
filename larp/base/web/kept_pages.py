"""Pages that a phone keeps in its cache, to open them with no server.

Plain http has no service worker. So the ordinary reply to such an address holds no data, is the
same for everyone, and may be cached. `static/js/kept/` is the browser's half.
"""

import base64
import hashlib
from collections.abc import Mapping
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from larp.base.server.middleware import CONTENT_SECURITY_POLICY

# Long, since nothing can renew the copy that Chrome keeps for links from other apps.
KEPT_FOR = timedelta(days=365)
# Another site may come to have this address, and its front page must not stay hidden.
FRONT_PAGE_KEPT_FOR = timedelta(days=14)
# A cookie that a browser sets once it keeps a page.
KEEPS_PAGES = "keeps_pages"


def kept_page(template: str, context: Mapping[str, Any], *, fallback: str) -> HttpResponse:
    """Serve a template that extends `base.html`. If a script fails, it goes to `fallback`."""
    return cacheable(draw_kept_page(template, context, fallback=fallback))


def draw_kept_page(template: str, context: Mapping[str, Any], *, fallback: str = "") -> str:
    """The text of a `kept_page`, for a view that keeps it too."""
    # Without the request: to touch the session would add `Vary: Cookie`, and spoil the cache.
    additions = {"fallback": fallback, "inline_script": _inline_script()}
    return render_to_string(template, {**context, **additions})


def wants_entrance(request: HttpRequest) -> bool:
    """Whether a browser asks for a bare address. The entrance adds a query to get past itself."""
    is_bare = request.method == "GET" and not request.GET
    return is_bare and "text/html" in request.META.get("HTTP_ACCEPT", "")


def entrance(kept_for: timedelta = KEPT_FOR) -> HttpResponse:
    """A page that passes on to the real one in range, and to a kept page out of range."""
    return cacheable(_entrance_page(), kept_for)


@cache
def kept_policy() -> str:
    """Allows the one inline script, and the frame through which WebKit is made to keep a page."""
    digest = base64.b64encode(hashlib.sha256(_inline_script().encode()).digest()).decode()
    framed = CONTENT_SECURITY_POLICY.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
    return f"{framed}; script-src 'self' 'sha256-{digest}'"


@cache
def _inline_script() -> SafeString:
    return mark_safe(Path(str(finders.find("js/kept/inline.js"))).read_text(encoding="utf-8"))


@cache
def _entrance_page() -> str:
    return draw_kept_page("entrance.html", {})


def cacheable(page: str, kept_for: timedelta = KEPT_FOR) -> HttpResponse:
    """Serve what `draw_kept_page` drew."""
    headers = {
        "Cache-Control": f"private, max-age={kept_for.total_seconds():.0f}",
        "Content-Security-Policy": kept_policy(),
        "X-Frame-Options": "SAMEORIGIN",
    }
    return HttpResponse(page, headers=headers)
