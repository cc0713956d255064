"""Tells a browser which of the drafts that it sent were saved, so that it can drop them.

The browser lists their operation ids in a cookie. See `static/js/drafts/`.
"""

from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from larp.base.operations import is_used
from larp.base.web.repeats import is_success

SENT_COOKIE = "sent_drafts"
SAVED_COOKIE = "saved_draft"
MOST_SENT = 5


def confirm_draft(request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
    """Mark a draft as saved if its form succeeded.

    That covers the forms that store no operation id, such as one that changed nothing.
    """
    sent = request.POST.get("operation_id", "")
    if sent in [str(each) for each in _sent_ids(request)] and is_success(request, response):
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(SAVED_COOKIE, sent, secure=secure, httponly=True, samesite="Lax")
    return response


def saved_drafts(request: HttpRequest) -> list[UUID]:
    """The operation ids of the sent drafts that were saved, even if the reply was lost."""
    confirmed = request.COOKIES.get(SAVED_COOKIE)
    return [sent for sent in _sent_ids(request) if str(sent) == confirmed or is_used(sent)]


def _sent_ids(request: HttpRequest) -> list[UUID]:
    ids = []
    for text in request.COOKIES.get(SENT_COOKIE, "").split(".")[:MOST_SENT]:
        with suppress(ValueError):
            ids.append(UUID(text))
    return ids
