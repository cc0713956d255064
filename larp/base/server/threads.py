"""Runs Django under the event loop, one quick request at a time.

Python runs one thread at a time, and SQLite lets go of it for every row. Threads that compete
spend as long handing over as working, so that a busy server would halve its own speed. Here
requests queue, and only one that proves slow, such as a password or an export, is overtaken.
A page that is only refreshing itself waits for a gap in the queue.
"""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, cast

from a2wsgi.wsgi import build_environ

from larp.base.server.protocol import Message, Send

SLOW_SECONDS = 0.05
# RFC 9218's lowest urgency, which `static/js/refresh.js` sends.
BACKGROUND = "u=7"
GIVING_WAY_SECONDS = 0.5
_LOOK_FOR_GAP_SECONDS = 0.005
_STOPPING: tuple[Message, bytes] = (
    {"type": "http.response.start", "status": 503, "headers": [(b"content-type", b"text/plain")]},
    b"The server is stopping. When it is back, look before you send this again.\n",
)


class Threads:
    def __init__(self, site: Any, most: int, at_once: int) -> None:
        self._site = site
        # The last to have worked is the next, since its connection has the warmest caches.
        self._idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
        for _ in range(most):
            self._idle.put_nowait(ThreadPoolExecutor(1, thread_name_prefix="request"))
        self._turn = asyncio.Semaphore(at_once)

    async def respond(self, scope: Message, body: bytes, send: Send) -> None:
        environ = build_environ(cast(Any, scope), cast(Any, io.BytesIO(body)))
        try:
            start, content = await self._in_turn(environ)
        except asyncio.CancelledError:
            # The server is stopping, and would print a traceback for each request left waiting.
            start, content = _STOPPING
        await send(start)
        await send({"type": "http.response.body", "body": content})

    async def _in_turn(self, environ: Any) -> tuple[Message, bytes]:
        loop = asyncio.get_running_loop()
        if environ.get("HTTP_PRIORITY") == BACKGROUND:
            latest = loop.time() + GIVING_WAY_SECONDS
            while self._turn.locked() and loop.time() < latest:
                await asyncio.sleep(_LOOK_FOR_GAP_SECONDS)
        async with self._turn:
            thread = await self._idle.get()
            work = loop.run_in_executor(thread, copy_context().run, self._run, environ)
            work.add_done_callback(lambda _: self._idle.put_nowait(thread))
            await asyncio.wait([work], timeout=SLOW_SECONDS)
        return await work

    def _run(self, environ: Any) -> tuple[Message, bytes]:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
                for name, value in headers
            ]

        response = self._site(environ, start_response)
        try:
            return start, b"".join(response)
        finally:
            response.close()
