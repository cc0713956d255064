"""The hosted site's answers to a laptop. Only its key opens them, and it opens nothing else."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from larp.base.rate_limits import address_of
from larp.base.refusals import Forbidden, Invalid, Refusal, Unavailable
from larp.base.storage_faults import storage_refusal
from larp.campaign.camp import at_home, laptop_keys, protocol
from larp.campaign.camp.models import Laptop
from larp.campaign.camp.pairing import LOOPBACK
from larp.campaign.jobs.handover import move_to_worker
from larp.campaign.web.pages import View

_STORAGE_FAULT = (
    "The server's database is busy or down, or its disk is full. Try again in a minute, "
    "and then ask whoever hosts the site."
)


class _Piece(forms.Form):
    ticket = forms.UUIDField()
    offset = forms.IntegerField(min_value=0, max_value=protocol.LARGEST_COPY)


class _Return(forms.Form):
    trip_id = forms.UUIDField()
    sent = forms.UUIDField(required=False)


class _Finish(forms.Form):
    ticket = forms.UUIDField()
    sha256 = forms.CharField(max_length=64)


def _for_laptop(view: Callable[[HttpRequest, Laptop], HttpResponse]) -> View:
    @csrf_exempt
    @require_POST
    @wraps(view)
    def respond(request: HttpRequest) -> HttpResponse:
        try:
            return view(request, laptop_keys.find_laptop(_bearer(request)))
        except (Error, OSError) as error:
            if storage_refusal(error) is None:
                raise
            # The usual words blame "the laptop's disk", and these are read on a laptop.
            raise Unavailable("storage_unavailable", _STORAGE_FAULT) from error

    return respond


@csrf_exempt
@require_POST
def pair(request: HttpRequest) -> HttpResponse:
    code = _bearer(request)
    if request.body:
        raise Refusal("invalid", "A request to pair has no body.")
    return JsonResponse({"key": laptop_keys.redeem_code(code, address_of(request))})


@_for_laptop
def take(request: HttpRequest, laptop: Laptop) -> HttpResponse:
    move_to_worker(request)
    return JsonResponse(asdict(at_home.hand_over(laptop, _version(request))))


@_for_laptop
def download(request: HttpRequest, laptop: Laptop) -> HttpResponse:
    piece = at_home.read_piece(laptop, **_query(request, _Piece))
    return HttpResponse(piece, content_type="application/octet-stream")


@_for_laptop
def begin_return(request: HttpRequest, laptop: Laptop) -> HttpResponse:
    ticket = at_home.await_return(laptop, _version(request), **_query(request, _Return))
    return JsonResponse({"ticket": ticket})


@_for_laptop
def upload(request: HttpRequest, laptop: Laptop) -> HttpResponse:
    at_home.write_piece(laptop, piece=request.body, **_query(request, _Piece))
    return JsonResponse({"is_stored": True})


@_for_laptop
def finish_return(request: HttpRequest, laptop: Laptop) -> HttpResponse:
    move_to_worker(request)
    at_home.take_back(laptop, _version(request), **_query(request, _Finish))
    return JsonResponse({"is_home": True})


def _bearer(request: HttpRequest) -> str:
    if not settings.HOSTED:
        raise Forbidden("That address is not a hosted site.", "not_hosted")
    if not request.is_secure() and request.META["REMOTE_ADDR"] not in LOOPBACK:
        raise Forbidden("A laptop must use HTTPS.", "not_https")
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def _version(request: HttpRequest) -> str:
    return request.headers.get(protocol.VERSION_HEADER, "an unknown version")


def _query(request: HttpRequest, shape: type[forms.Form]) -> dict[str, Any]:
    form = shape(request.GET)
    if not form.is_valid():
        raise Invalid({name: list(map(str, errors)) for name, errors in form.errors.items()})
    return form.cleaned_data
