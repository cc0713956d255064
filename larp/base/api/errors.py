"""One shape for every error: `code` and `message`, and `fields` or `squares` where they help."""

from collections.abc import Iterator
from typing import Any

from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from larp.base.refusals import Invalid, Refusal

_MOST_MESSAGES = 10
_REWORDED = {
    "not_authenticated": "Sign in, or send a token as `Authorization: Bearer TOKEN`.",
    "unsupported_media_type": "Send JSON, with the header `Content-Type: application/json`.",
}


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Reshape DRF's own errors. Ours pass on to the middleware that pages share."""
    if not isinstance(error, exceptions.APIException):
        return None
    response = exception_handler(error, context)
    assert response is not None
    if isinstance(error, exceptions.ValidationError):
        details = error.detail if isinstance(error.detail, dict) else {"body": error.detail}
        refusal: Refusal = Invalid({name: _distinct(each) for name, each in details.items()})
    else:
        code = str(error.default_code)
        refusal = Refusal(code, _REWORDED.get(code, str(error.detail)))
    response.data = refusal.to_json()
    return response


def _distinct(detail: object) -> list[str]:
    """A long list of bad values must not make a longer refusal."""
    return list(dict.fromkeys(_messages(detail)))[:_MOST_MESSAGES]


def _messages(detail: object) -> Iterator[str]:
    if isinstance(detail, dict | list):
        for part in detail.values() if isinstance(detail, dict) else detail:
            yield from _messages(part)
    else:
        yield str(detail)
