"""Every way in which a request fails ends here: as a page, or under /api/ as JSON."""

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from larp.core.refusals import Forbidden, NotFound, Refusal, TooLarge, storage_refusal
from larp.web.middleware import Handler

_TITLES = {403: "Not allowed", 404: "Not found", 500: "Something broke"}


class _Crash(Refusal):
    status = 500


class RefusalMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = error if isinstance(error, Refusal) else storage_refusal(error)
        return refusal_response(request, refusal) if refusal else None


def refusal_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(refusal.to_json(), status=refusal.status)
    context = {"title": _TITLES.get(refusal.status, "That did not work"), "refusal": refusal}
    if isinstance(refusal, _Crash):
        # Without the request, since what it needs may be what broke.
        return HttpResponse(render_to_string("error.html", context), status=refusal.status)
    return render(request, "error.html", context, status=refusal.status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        refusal = Refusal(
            "unknown_host",
            "The site does not answer to this address. Use the one printed when it started.",
        )
    elif isinstance(exception, RequestDataTooBig):
        refusal = TooLarge()
    else:
        refusal = Refusal("bad_request", "The request was damaged, or had too many fields.")
    return refusal_response(request, refusal)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_response(request, NotFound("address"))


def server_error(request: HttpRequest) -> HttpResponse:
    message = "This is a fault in Bonecaster. The terminal on the laptop has the details."
    return refusal_response(request, _Crash("server_error", message))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "Nothing was saved: that page was opened under another sign-in, or cookies are off. "
        "Go back, reload it and try again."
    )
    return refusal_response(request, Forbidden(message, "csrf_failed"))
