"""A second tap, or Back, on a form that its first tap did away with.

`write` makes the second tap count once, but a view may refuse it sooner: the row is deleted, or
the form is out of date. So where each form led is remembered for a while, and given again.
"""

import hashlib
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlsplit
from uuid import UUID

from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect

from larp.base.refusals import NotFound, Refusal

REMEMBERED_SECONDS = 3600


class _Success(NamedTuple):
    address: str
    messages: list[tuple[int, str]]


def answer_repeats(
    request: HttpRequest, member_id: UUID, view: Callable[[], HttpResponseBase]
) -> HttpResponseBase:
    """Call `view`. If it refuses what has already succeeded, answer as it did then."""
    if request.method != "POST":
        return _open(request, member_id, view)
    if request.FILES or not request.POST.get("operation_id"):
        return view()
    sent = [each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken"]
    key = _key(member_id, request.path, sent)
    try:
        response = view()
    except Refusal:
        if first := cache.get(key):
            return _replay(request, first)
        raise
    if is_success(request, response):
        cache.set(key, _Success(response["Location"], _told(request)), REMEMBERED_SECONDS)
        page = urlsplit(request.headers.get("Referer", "")).path
        if page not in ("", urlsplit(response["Location"]).path):
            cache.set(_key(member_id, page), response["Location"], REMEMBERED_SECONDS)
    elif first := cache.get(key):
        return _replay(request, first)
    return response


def is_success(request: HttpRequest, response: HttpResponseBase) -> bool:
    """Whether a form was answered by a redirect with no complaint."""
    if not isinstance(response, HttpResponseRedirect):
        return False
    return all(level < messages.WARNING for level, _ in _told(request))


def _open(
    request: HttpRequest, member_id: UUID, view: Callable[[], HttpResponseBase]
) -> HttpResponseBase:
    try:
        return view()
    except NotFound:
        key = _key(member_id, request.path)
        if onward := cache.get(key):
            # Once only, so that two pages that are both gone cannot lead to each other for ever.
            cache.delete(key)
            messages.info(request, "What that page showed is gone.")
            return HttpResponseRedirect(onward)
        raise


def _replay(request: HttpRequest, first: _Success) -> HttpResponseBase:
    # Reading the refusal's messages drops them.
    list(messages.get_messages(request))
    for level, text in first.messages:
        messages.add_message(request, level, text)
    return HttpResponseRedirect(first.address)


def _told(request: HttpRequest) -> list[tuple[int, str]]:
    storage = messages.get_messages(request)
    told = [(each.level, each.message) for each in storage]
    # They are still for the next page.
    storage.used = False  # type: ignore[union-attr]
    return told


def _key(*parts: object) -> str:
    return f"repeat:{hashlib.sha256(repr(parts).encode()).hexdigest()}"
