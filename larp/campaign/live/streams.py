"""`/live/SLUG/?topics=...`: server-sent events that say when to look again, and nothing more."""

import asyncio
import json
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from django.db import Error

from larp.base.refusals import Refusal, TooMany, Unavailable
from larp.base.server.protocol import Application, Message, Receive, Send
from larp.campaign.live.admission import Admission, admit
from larp.campaign.live.database import DatabaseThread
from larp.campaign.live.hub import Hub, Listener

PING_SECONDS = 10
# Signing out and a session's expiry publish nothing, so rights are checked by time too.
RECHECK_SECONDS = 60
# For one member. A phone that drops out of range leaves its stream open for some minutes.
MOST_STREAMS = 100
_PATH = re.compile(r"/live/([-\w]{1,50})/", re.ASCII)
_SINCE = re.compile(rb"&since=(\d{1,18})$")


class WithStreams:
    """Answers the streams' address, and passes all else on."""

    def __init__(self, application: Application) -> None:
        self._application = application
        self._hub = Hub()
        # Apart from the hub's, so that a rush of phones delays no delivery.
        self._gate = DatabaseThread()
        self._held: Counter[object] = Counter()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        match = _PATH.fullmatch(scope["path"])
        if match is None or scope["method"] != "GET":
            return await self._application(scope, receive, send)
        check = partial(self._admit, scope, match[1])
        try:
            campaign_id, topics, holder = await check()
            if self._held[holder] >= MOST_STREAMS:
                raise TooMany(f"One person may have at most {MOST_STREAMS} pages open.")
        except Refusal as refusal:
            await _start(send, refusal.status, b"application/json")
            body = json.dumps(refusal.to_json()).encode()
            return await send({"type": "http.response.body", "body": body})
        listener = Listener(campaign_id, topics)
        with self._holding(holder):
            async with self._hub.listening(listener, _since(scope)):
                await _start(send, 200, b"text/event-stream")
                hangup = asyncio.create_task(_until_disconnect(receive))
                hangup.add_done_callback(lambda _: listener.woken.set())
                try:
                    await self._stream(listener, check, send, hangup)
                finally:
                    hangup.cancel()
        return await send({"type": "http.response.body"})

    @contextmanager
    def _holding(self, holder: object) -> Iterator[None]:
        self._held[holder] += 1
        try:
            yield
        finally:
            self._held[holder] -= 1

    async def _admit(self, scope: Message, slug: str) -> Admission:
        try:
            return await self._gate.run(partial(admit, scope, slug))
        except Error as error:
            raise Unavailable("storage_unavailable", "The database is busy.") from error

    async def _stream(
        self,
        listener: Listener,
        check: Callable[[], Awaitable[object]],
        send: Send,
        hangup: asyncio.Task[None],
    ) -> None:
        clock = asyncio.get_running_loop().time
        next_ping, next_check = clock() + PING_SECONDS, clock() + RECHECK_SECONDS
        while not (self._hub.is_closing or hangup.done()):
            listener.woken.clear()
            if listener.must_recheck or clock() >= next_check:
                listener.must_recheck, next_check = False, clock() + RECHECK_SECONDS
                try:
                    await check()
                except Refusal:
                    return await _event(send, "ended")
            if clock() >= next_ping:
                next_ping = clock() + PING_SECONDS
                await _event(send, "ping")
            if listener.news is not None:
                news, listener.news = listener.news, None
                await _event(send, "change", json.dumps(news))
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_ping):
                    await listener.woken.wait()
        return None


def _since(scope: Message) -> int:
    match = _SINCE.search(scope["query_string"])
    return int(match[1]) if match else -1


async def _start(send: Send, status: int, content_type: bytes) -> None:
    headers = [
        (b"content-type", content_type),
        (b"cache-control", b"no-store"),
        (b"x-content-type-options", b"nosniff"),
        # Or nginx would hold the events back.
        (b"x-accel-buffering", b"no"),
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})


async def _event(send: Send, name: str, data: str = "{}") -> None:
    body = f"event: {name}\ndata: {data}\n\n".encode()
    await send({"type": "http.response.body", "body": body, "more_body": True})


async def _until_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
