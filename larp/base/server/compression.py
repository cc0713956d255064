"""Pages and JSON go compressed, since a camp's Wi-Fi is slow. Live streams never pass this way."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

_COMPRESSIBLE = ("text/html", "application/json")
# Over https, browsers say who caused a request. Over http, a listener can read it all anyway.
_CAUSED_BY_US = ("same-origin", "none")


class Compression(GZipMiddleware):
    """A compressed reply's length can give away a secret in it (BREACH).

    Django pads each by a random length and masks the CSRF token. Besides, no other site can make
    us compress anything, and the reply to a form, which may show a new token, is left as it is.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if (
            request.method == "GET"
            and request.headers.get("Sec-Fetch-Site", "none") in _CAUSED_BY_US
            and response.get("Content-Type", "").startswith(_COMPRESSIBLE)
            # A `Vary` could stop a phone that is out of range from finding its cached shell.
            and "max-age" not in response.get("Cache-Control", "")
        ):
            return super().process_response(request, response)
        return response
