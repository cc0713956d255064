"""Every way in which a request fails ends here: as a page, or under /api/ as JSON."""

import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from larp.base.refusals import Forbidden, NotFound, Refusal, TooLarge
from larp.base.server.middleware import Handler
from larp.base.storage_faults import storage_refusal
from larp.campaign.navigation.frame import theme_of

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
    response = _shown(request, refusal)
    if refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    return response


def _shown(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(refusal.to_json(), status=refusal.status)
    title = _TITLES.get(refusal.status, "That did not work")
    context: dict[str, object] = {"title": title, "refusal": refusal}
    if refusal.code == "storage_unavailable":
        context["sent"] = _to_send_again(request)
    elif not isinstance(refusal, _Crash):
        return render(request, "error.html", context, status=refusal.status)
    # Without the request, since what it needs may be what broke.
    context["theme"] = theme_of(request)
    return HttpResponse(render_to_string("error.html", context), status=refusal.status)


def _to_send_again(request: HttpRequest) -> list[tuple[str, str]]:
    """What a form sent, under its operation id. None of it, if it may hold a secret or a file."""
    if request.content_type != "application/x-www-form-urlencoded":
        return []
    if any("password" in name or "webhook" in name for name in request.POST):
        return []
    return [(name, value) for name in request.POST for value in request.POST.getlist(name)]


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        refusal = Refusal(
            "unknown_host",
            "The site does not answer to this address. Use the one printed when it started.",
        )
    elif isinstance(exception, RequestDataTooBig):
        refusal = TooLarge()
    else:
        # Django calls a session that it could not store a bad request.
        damaged = Refusal("bad_request", "The request was damaged, or had too many fields.")
        refusal = storage_refusal(exception) or damaged
    return refusal_response(request, refusal)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_response(request, NotFound("address"))


def server_error(request: HttpRequest) -> HttpResponse:
    message = (
        "This is a fault in Bonecaster, and nothing that you did. If it happens again, tell "
        "whoever runs the laptop: its terminal has the details."
    )
    # A session is stored after its view, out of RefusalMiddleware's reach.
    refusal = storage_refusal(sys.exception()) or _Crash("server_error", message)
    return refusal_response(request, refusal)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "Nothing was saved: that page was opened under another sign-in, or cookies are off. "
        "Go back, reload it and try again."
    )
    return refusal_response(request, Forbidden(message, "csrf_failed"))
