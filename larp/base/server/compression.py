"""Pages and JSON go compressed, since a camp's Wi-Fi is slow. Live streams never pass this way."""

import gzip
import io
import secrets
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_vary_headers

# Django's middleware has only level 6, which takes twice as long to save a tenth more.
_LEVEL = 4
_SHORTEST, _MOST_PADDING = 200, 100
_COMPRESSIBLE = ("text/html", "application/json")
# Over https, browsers say who caused a request. Over http, a listener can read it all anyway.
_CAUSED_BY_US = ("same-origin", "none")


def compression(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Compress replies, so that their length gives away no secret in them (BREACH).

    Each is padded by a random length, and Django masks the CSRF token. Besides, no other site can
    make us compress anything, and the reply to a form, which may show a new token, is left alone.
    """

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if (
            request.method == "GET"
            and request.META.get("HTTP_SEC_FETCH_SITE", "none") in _CAUSED_BY_US
            and isinstance(response, HttpResponse)
            and response.get("Content-Type", "").startswith(_COMPRESSIBLE)
            and len(response.content) >= _SHORTEST
        ):
            # A `Vary` could stop a phone from finding a kept page, which no other cache holds.
            if not response.get("Cache-Control", "").startswith("private, max-age"):
                patch_vary_headers(response, ["Accept-Encoding"])
            if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
                response.content = body = _padded_gzip(response.content)
                response["Content-Encoding"], response["Content-Length"] = "gzip", len(body)
        return response

    return respond


def _padded_gzip(content: bytes) -> bytes:
    packed, padding = io.BytesIO(), "a" * secrets.randbelow(_MOST_PADDING)
    with gzip.GzipFile(padding, "wb", _LEVEL, packed, mtime=0) as file:
        file.write(content)
    return packed.getvalue()
