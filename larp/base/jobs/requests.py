"""A request as a job: the worker passes it to Django, as the server would have."""

import io
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cache
from http.cookies import SimpleCookie
from typing import IO, Any

from django.core.handlers.wsgi import WSGIHandler
from django.http import FileResponse, HttpRequest

from larp.base.jobs.pool import Output
from larp.base.jobs.tracking import Cancelled, Tracker
from larp.base.progress import hearing_progress, report_progress

_PIECE_BYTES = 256 * 1024


@dataclass
class Reply:
    """A response without its body."""

    status: int = 0
    headers: tuple[tuple[str, str], ...] = ()
    cookies: SimpleCookie | None = None
    is_cancelled: bool = False
    processor_seconds: float = 0

    def with_body(self, body: IO[bytes]) -> FileResponse:
        body.seek(0)
        response = FileResponse(body, status=self.status)
        for name, value in self.headers:
            response[name] = value
        response.cookies.update(self.cookies or {})
        return response


def can_hand_over(request: HttpRequest) -> bool:
    """Whether the real server took the request. A worker and a test client run views in place."""
    return "asgi.scope" in request.META


class RequestJob:
    def __init__(self, request: HttpRequest, tracker: Tracker | None) -> None:
        self._environ = {name: each for name, each in request.META.items() if isinstance(each, str)}
        # The server has read it whole. `request.body` is gone once a form's files are parsed.
        self._body: bytes = request.META["wsgi.input"].getvalue()
        self._tracker = tracker

    def run(self, output: Output) -> Reply:
        started = time.process_time()
        try:
            reply = self._answer(output)
        except Cancelled:
            reply = Reply(is_cancelled=True)
        reply.processor_seconds = time.process_time() - started
        return reply

    def _answer(self, output: Output) -> Reply:
        with ExitStack() as stack:
            if self._tracker:
                stack.enter_context(hearing_progress(self._tracker.report))
            report_progress(0, 0, "")
            response = _site()(self._environ | {"wsgi.input": io.BytesIO(self._body)}, _ignore)
        with closing(response):
            for part in response:
                for start in range(0, len(part), _PIECE_BYTES):
                    output(part[start : start + _PIECE_BYTES])
        return Reply(response.status_code, tuple(response.items()), response.cookies)


@cache
def _site() -> Any:
    return WSGIHandler()


def _ignore(*_: object) -> None:
    pass
