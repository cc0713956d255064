"""Runs Django under the event loop: one quick read and one quick write at a time.

Python runs one thread at a time, and SQLite lets go of it for every row. Threads that compete
spend as long handing over as working, so that a busy server would halve its own speed. Here
requests queue, and only one that proves slow, such as a password, is overtaken. Reads have a lane
of their own, so that none waits for the disk or the write lock.
"""

import asyncio
import io
import json
import re
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor
from contextlib import nullcontext
from contextvars import ContextVar, copy_context
from itertools import islice
from time import monotonic
from typing import Any, NamedTuple, cast

from a2wsgi.wsgi import build_environ

from larp.base.jobs.pool import workers
from larp.base.refusals import Overloaded
from larp.base.server.protocol import Message, Send

SLOW_SECONDS = 0.05
# As RFC 9218 writes priorities. Staff's screens send the first when they refresh, and sheets the
# second. A refresh that is put off does for every change meanwhile, so it is work saved.
SCREEN_REFRESH, SHEET_REFRESH = "u=7", "u=5"
# How far behind the server may be before it turns each kind of request away. Scripts try again by
# themselves, and a person who opens a page would rather wait.
REFRESH_PATIENCE = {SCREEN_REFRESH: 0.15, SHEET_REFRESH: 0.3}
SCRIPT_PATIENCE, PAGE_PATIENCE = 2.0, 10.0
_BLOCKS_AT_ONCE = 64
_CANCELLING = re.compile(r"/jobs/[^/]+/cancel/$")
_STOPPING = b"The server is stopping. When it is back, look before you send this again.\n"
_aside: ContextVar[asyncio.Future[None] | None] = ContextVar("aside", default=None)


def step_aside() -> None:
    """Let the next request start now, since this one is about to wait for something slow."""
    if aside := _aside.get():
        aside.get_loop().call_soon_threadsafe(aside.cancel)


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes = b""
    # Django's response, if its body is still to be read.
    stream: Any = None


class Lane:
    """A queue of requests, and the threads that serve it."""

    def __init__(self, threads: int, at_once: int) -> None:
        # The last to have worked is the next, since its connection has the warmest caches.
        self._idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
        for _ in range(threads):
            self._idle.put_nowait(ThreadPoolExecutor(1, thread_name_prefix="request"))
        self._turn = asyncio.Semaphore(at_once)
        self._waiting_since: dict[object, float] = {}

    @property
    def delay(self) -> float:
        """The seconds for which the first in the queue has waited."""
        return next((monotonic() - since for since in self._waiting_since.values()), 0.0)

    async def run(self, site: Any, environ: Any) -> Reply:
        loop, place = asyncio.get_running_loop(), object()
        self._waiting_since[place] = monotonic()
        try:
            async with self._turn:
                thread = await self._idle.get()
                del self._waiting_since[place]
                aside = loop.create_future()
                _aside.set(aside)
                work = loop.run_in_executor(thread, copy_context().run, _answer, site, environ)
                work.add_done_callback(lambda _: self._idle.put_nowait(thread))
                await asyncio.wait([work, aside], timeout=SLOW_SECONDS, return_when=FIRST_COMPLETED)
        finally:
            self._waiting_since.pop(place, None)
        return await work


class Threads:
    def __init__(self, site: Any, threads: int, at_once: int) -> None:
        self._site = site
        self._reads, self._writes = Lane(threads, at_once), Lane(threads, at_once)
        # Screens hear of one change together. They queue one by one, so that phones get between.
        self._refreshing = asyncio.Lock()

    async def respond(self, scope: Message, body: bytes, send: Send) -> None:
        try:
            reply = await self._reply(build_environ(cast(Any, scope), cast(Any, io.BytesIO(body))))
        except asyncio.CancelledError:
            # The server is stopping, and would print a traceback for each request left waiting.
            workers.stop()
            reply = Reply(503, [("Content-Type", "text/plain")], _STOPPING)
        headers = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in reply.headers
        ]
        await send({"type": "http.response.start", "status": reply.status, "headers": headers})
        if reply.stream is not None:
            await _send_stream(reply.stream, send)
        await send({"type": "http.response.body", "body": reply.body})

    async def _reply(self, environ: Any) -> Reply:
        priority = environ.get("HTTP_PRIORITY")
        is_page = "text/html" in environ.get("HTTP_ACCEPT", "")
        lane = self._writes if _may_write(environ) else self._reads
        async with self._refreshing if priority == SCREEN_REFRESH else nullcontext():
            if patience := REFRESH_PATIENCE.get(priority):
                is_behind = max(self._reads.delay, self._writes.delay) > patience
            else:
                is_behind = lane.delay > (PAGE_PATIENCE if is_page else SCRIPT_PATIENCE)
            return _turned_away(is_page) if is_behind else await lane.run(self._site, environ)


def _may_write(environ: Any) -> bool:
    # Cancelling a job must get past the writes that are waiting for that job.
    is_cancelling = _CANCELLING.search(environ["PATH_INFO"])
    return environ["REQUEST_METHOD"] not in ("GET", "HEAD") and not is_cancelling


def _turned_away(is_page: bool) -> Reply:
    refusal = Overloaded()
    headers = [
        ("Content-Type", "text/plain" if is_page else "application/json"),
        ("Cache-Control", "no-store"),
        ("Retry-After", str(refusal.retry_after)),
    ]
    body = f"{refusal.message}\n" if is_page else json.dumps(refusal.to_json())
    return Reply(refusal.status, headers, body.encode())


def _answer(site: Any, environ: Any) -> Reply:
    started = []
    response = site(environ, lambda status, headers: started.append((int(status[:3]), headers)))
    status, headers = started[-1]
    if response.streaming:
        return Reply(status, headers, stream=response)
    try:
        return Reply(status, headers, response.content)
    finally:
        response.close()


async def _send_stream(response: Any, send: Send) -> None:
    """Send a file as fast as the client takes it. A slow client holds no thread."""
    blocks: Iterator[bytes] = iter(response)
    try:
        while part := await asyncio.to_thread(b"".join, islice(blocks, _BLOCKS_AT_ONCE)):
            await send({"type": "http.response.body", "body": part, "more_body": True})
    finally:
        await asyncio.to_thread(response.close)
