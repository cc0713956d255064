"""Someone who is signed in to the real server, and a phone that is timed meanwhile."""

import json
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

from django.conf import settings
from django.test import Client

A_SECOND = 20
_CSRF_TOKEN = "a" * 32


class Caller:
    def __init__(self, port: int, signed_in: Client) -> None:
        self._port = port
        self._cookie = (
            f"{settings.SESSION_COOKIE_NAME}={signed_in.session.session_key}; "
            f"{settings.CSRF_COOKIE_NAME}={_CSRF_TOKEN}"
        )

    def get(self, path: str) -> bytes:
        return self._request("GET", path, None, {})

    def post(self, path: str, body: object) -> Any:
        headers = {"Content-Type": "application/json", "Idempotency-Key": str(uuid4())}
        return json.loads(self._request("POST", path, json.dumps(body), headers))

    def submit(self, path: str, **values: str) -> bytes:
        """Send a form, and open the page that it leads to."""
        body = urlencode(values | {"operation_id": str(uuid4())})
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return self._request("POST", path, body, headers)

    def _request(self, method: str, path: str, body: str | None, headers: dict[str, str]) -> bytes:
        ours = {"Cookie": self._cookie, "X-CSRFToken": _CSRF_TOKEN}
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=600)) as server:
            server.request(method, path, body, ours | headers)
            response = server.getresponse()
            content = response.read()
        if response.status == 302 and method == "POST":
            return self.get(response.headers["Location"].partition("#")[0])
        if response.status not in (200, 201):
            raise RuntimeError(f"{path} answered {response.status}: {content[:300]!r}")
        return content


@dataclass
class Schedule:
    """One kind of request, sent at even intervals however late the answers are."""

    request: Callable[[], object]
    _sent: list[Future[float]] = field(default_factory=list)

    @contextmanager
    def running(self) -> Iterator[None]:
        is_over = threading.Event()

        def send() -> None:
            due = time.perf_counter()
            while not is_over.wait(max(0, due - time.perf_counter())):
                self._sent.append(senders.submit(self._timed, due))
                due += 1 / A_SECOND

        # With few senders, a wait for the write lock is measured, and not answered with 503.
        with ThreadPoolExecutor(4) as senders:
            (clock := threading.Thread(target=send)).start()
            try:
                yield
            finally:
                is_over.set()
                clock.join()

    @property
    def p99(self) -> float:
        """In milliseconds, from when each was due. Raises if any request failed."""
        delays = [each.result() for each in self._sent]
        return statistics.quantiles(delays, n=100, method="inclusive")[-1] * 1000

    def _timed(self, due: float) -> float:
        self.request()
        return time.perf_counter() - due
