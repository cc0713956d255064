"""As much of a browser as the benchmarks need, light enough to run hundreds in one thread."""

import asyncio
import gzip
import json
import random
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

import h11

# As long as the pages' own scripts wait.
PATIENCE_SECONDS = 8


class Failure(Exception):
    """The server refused, broke off or did not answer in time."""


@dataclass
class PutOff(Exception):
    """The server is too busy for a refresh, and says when to come back."""

    seconds: float


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[str, str]
    # As it came, perhaps compressed.
    sent: bytes

    @property
    def text(self) -> str:
        is_compressed = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.sent) if is_compressed else self.sent).decode()

    def json(self) -> Any:
        return json.loads(self.text)


class _Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer
        self.protocol = h11.Connection(h11.CLIENT)

    async def ask(self, request: h11.Request, body: bytes = b"") -> h11.Response:
        events = (request, h11.Data(body), h11.EndOfMessage())
        self.writer.write(b"".join(self.protocol.send(event) or b"" for event in events))
        response = await self._next_event()
        if not isinstance(response, h11.Response):
            raise ConnectionResetError
        return response

    async def chunks(self) -> AsyncIterator[bytes]:
        while isinstance(event := await self._next_event(), h11.Data):
            yield bytes(event.data)

    async def _next_event(self) -> object:
        while (event := self.protocol.next_event()) is h11.NEED_DATA:
            self.protocol.receive_data(await self.reader.read(1 << 16))
        return event


_BROKEN = (OSError, h11.ProtocolError)


class Browser:
    """Keeps cookies and connections, and follows redirects. It reaches only loopback.

    When the server says to come back later, it does so as `static/js/contact.js` does.
    """

    def __init__(self, port: int, token: str = "") -> None:
        self.times_turned_away = 0
        self._port = port
        self._token = token
        self._cookies: dict[str, str] = {}
        self._idle: list[_Connection] = []

    def close(self) -> None:
        while self._idle:
            self._idle.pop().writer.close()

    async def get(self, path: str, **headers: str) -> Reply:
        return await self._fetch("GET", path, headers, b"")

    async def head(self, path: str) -> Reply:
        return await self._fetch("HEAD", path, {}, b"")

    async def post(self, path: str, body: object, *, once: bool = True) -> Reply:
        headers = {"Content-Type": "application/json", "X-CSRFToken": self._csrf_token}
        if once:
            headers["Idempotency-Key"] = str(uuid4())
        return await self._fetch("POST", path, headers, json.dumps(body).encode())

    async def submit(self, path: str, **fields: str) -> Reply:
        body = urlencode(fields | {"csrfmiddlewaretoken": self._csrf_token}).encode()
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return await self._fetch("POST", path, headers, body)

    async def events(self, path: str) -> AsyncIterator[tuple[str, Any]]:
        """The name and data of a live stream's events, from "open". Its end is a Failure."""
        try:
            connection = await self._connect()
            try:
                response = await connection.ask(self._request("GET", path, {}, b""))
                if response.status_code != 200:
                    raise Failure(f"{path} answered {response.status_code}")
                yield "open", None
                unread = b""
                async for chunk in connection.chunks():
                    *events, unread = (unread + chunk).split(b"\n\n")
                    for event in events:
                        name, _, data = event.removeprefix(b"event: ").partition(b"\ndata: ")
                        yield name.decode(), json.loads(data)
            finally:
                connection.writer.close()
        except _BROKEN as error:
            raise Failure(f"{path} broke off: {error!r}") from error
        raise Failure(f"{path} ended")

    @property
    def _csrf_token(self) -> str:
        return next((value for name, value in self._cookies.items() if "csrf" in name), "")

    async def _fetch(self, method: str, path: str, headers: dict[str, str], body: bytes) -> Reply:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    reply = await self._send(self._request(method, path, headers, body), body)
            except _BROKEN as error:
                raise Failure(f"{method} {path} had no answer: {error!r}") from error
            wait = float(reply.headers.get("retry-after", 0)) * (1 + random.random())
            if reply.status != 503 or not wait:
                break
            self.times_turned_away += 1
            if "Priority" in headers:
                raise PutOff(wait)
            if time.monotonic() + wait > deadline:
                break
            await asyncio.sleep(wait)
        if reply.status == 302:
            return await self.get(reply.headers["location"])
        if reply.status not in (200, 201):
            raise Failure(f"{method} {path} answered {reply.status}: {reply.text[:200]}")
        return reply

    async def _send(self, request: h11.Request, body: bytes) -> Reply:
        while self._idle:
            # The server may have closed one that lay idle. Browsers too just take another.
            connection = self._idle.pop()
            if not connection.reader.at_eof():
                with suppress(*_BROKEN):
                    return await self._exchange(connection, request, body)
            connection.writer.close()
        return await self._exchange(await self._connect(), request, body)

    async def _exchange(self, connection: _Connection, request: h11.Request, body: bytes) -> Reply:
        try:
            response = await connection.ask(request, body)
            sent = b"".join([chunk async for chunk in connection.chunks()])
        except BaseException:
            connection.writer.close()
            raise
        if connection.protocol.their_state is h11.DONE:
            connection.protocol.start_next_cycle()
            self._idle.append(connection)
        else:
            connection.writer.close()
        headers = [(name.decode(), value.decode()) for name, value in response.headers]
        for name, value in headers:
            if name == "set-cookie":
                cookie, _, content = value.partition(";")[0].partition("=")
                self._cookies[cookie] = content
        return Reply(response.status_code, dict(headers), sent)

    async def _connect(self) -> _Connection:
        return _Connection(*await asyncio.open_connection("127.0.0.1", self._port))

    def _request(self, method: str, path: str, headers: dict[str, str], body: bytes) -> h11.Request:
        headers = headers | {"Host": f"127.0.0.1:{self._port}", "Accept-Encoding": "gzip"}
        if body:
            headers["Content-Length"] = str(len(body))
        if self._cookies:
            headers["Cookie"] = "; ".join(map("=".join, self._cookies.items()))
        if self._token:
            headers["Authorization"] = f"Bearer {self._token}"
        return h11.Request(method=method, target=path, headers=list(headers.items()))
