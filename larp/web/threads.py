"""Runs Django under the event loop, one quick request at a time.

Python runs one thread at a time, and SQLite lets go of it for every row. Threads that compete
spend as long handing over as working, so that a busy server would halve its own speed. Here
requests queue, and only one that proves slow, such as a password or an export, is overtaken.
"""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, cast

from a2wsgi.wsgi import build_environ

from larp.web.live.protocol import Message, Send

SLOW_SECONDS = 0.05


class Threads:
    def __init__(self, site: Any, most: int, at_once: int) -> None:
        self._site = site
        self._pool = ThreadPoolExecutor(most, thread_name_prefix="request")
        self._turn = asyncio.Semaphore(at_once)

    async def respond(self, scope: Message, body: bytes, send: Send) -> None:
        environ = build_environ(cast(Any, scope), cast(Any, io.BytesIO(body)))
        loop = asyncio.get_running_loop()
        async with self._turn:
            work = loop.run_in_executor(self._pool, copy_context().run, self._run, environ)
            await asyncio.wait([work], timeout=SLOW_SECONDS)
        start, content = await work
        await send(start)
        await send({"type": "http.response.body", "body": content})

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
