"""One task per process reads the change feed, and wakes the streams that care."""

import asyncio
import signal
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from types import FrameType

from django.db import Error
from django.db.models import QuerySet

from larp.campaigns import feed
from larp.campaigns.days import current_day
from larp.campaigns.models import Campaign, Change
from larp.core.prepared import prepared
from larp.core.refusals import Refusal
from larp.web.live.database import DatabaseThread

# Another process's commits cannot nudge us.
POLL_SECONDS = 0.05
DAY_CHECK_SECONDS = 5
ALL = "all"


@dataclass(eq=False)
class Listener:
    campaign_id: int
    topics: frozenset[str]
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    has_news: bool = True
    must_recheck: bool = False

    def hear(self, topic: str) -> None:
        if topic == feed.ACCESS:
            self.must_recheck = True
        elif self._wants(topic):
            self.has_news = True
        else:
            return
        self.woken.set()

    def _wants(self, topic: str) -> bool:
        if ALL in self.topics and not topic.startswith((feed.DUELS, feed.SCENES, feed.ARENA)):
            return True
        return topic == feed.EVERYONE or topic in self.topics


class Hub:
    def __init__(self) -> None:
        self.is_closing = False
        self._listeners: set[Listener] = set()
        self._database = DatabaseThread()
        self._nudged = asyncio.Event()
        self._seen: int | None = None
        self._task: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def listening(self, listener: Listener, since: int = -1) -> AsyncIterator[None]:
        """No change after `since`, the last that the page is known to show, is missed."""
        if self._task is None:
            self._start()
        if self._seen is None:
            newest = await self._database.run(feed.position)
            self._seen = newest if self._seen is None else self._seen
        listener.has_news = since < self._seen
        self._listeners.add(listener)
        self._nudged.set()
        try:
            yield
        finally:
            self._listeners.discard(listener)

    def _start(self) -> None:
        loop = asyncio.get_running_loop()
        self._task = loop.create_task(self._poll())

        def nudge() -> None:
            loop.call_soon_threadsafe(self._nudged.set)

        feed.nudges.append(nudge)
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, partial(self._on_signal, loop, signal.getsignal(number)))

    def _on_signal(
        self,
        loop: asyncio.AbstractEventLoop,
        previous: object,
        number: int,
        frame: FrameType | None,
    ) -> None:
        # The server waits for open responses before it stops, so streams must end first.
        self.is_closing = True
        for listener in self._listeners:
            loop.call_soon_threadsafe(listener.woken.set)
        if callable(previous):
            previous(number, frame)

    async def _poll(self) -> None:
        days_checked = time.monotonic()
        while not self.is_closing:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS if self._listeners else None):
                    await self._nudged.wait()
            self._nudged.clear()
            if not self._listeners:
                continue
            # A busy database is no reason to stop: the next round tries again.
            with suppress(Error, Refusal):
                await self._deliver()
                if time.monotonic() - days_checked > DAY_CHECK_SECONDS:
                    days_checked = time.monotonic()
                    campaigns = {listener.campaign_id for listener in self._listeners}
                    await self._database.run(partial(_start_due_days, campaigns))

    async def _deliver(self) -> None:
        changes = await self._database.run(partial(_changes_after, self._seen or 0))
        for campaign_id, topic in {(campaign_id, topic) for _, campaign_id, topic in changes}:
            for listener in self._listeners:
                if listener.campaign_id == campaign_id:
                    listener.hear(topic)
        if changes:
            self._seen = changes[-1][0]


@prepared
def _changes_after(seen: int) -> QuerySet[Change, tuple[int, int, str]]:
    changes = Change.objects.filter(id__gt=seen).order_by("id")
    return changes.values_list("id", "campaign_id", "topic")


def _start_due_days(campaign_ids: set[int]) -> None:
    """A day starts when someone asks. An open page asks nothing, so we ask for it."""
    for campaign in Campaign.objects.filter(pk__in=campaign_ids):
        current_day(campaign)
