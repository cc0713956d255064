"""One task per process reads the change feed, and wakes the streams that care."""

import asyncio
import signal
import threading
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from operator import itemgetter
from types import FrameType

from django.db import Error, connection

from larp.base.refusals import Refusal
from larp.campaign.campaigns import feed
from larp.campaign.campaigns.models import Campaign
from larp.campaign.events.days import current_day
from larp.campaign.games import games
from larp.campaign.live.database import DatabaseThread

# Another process's commits cannot nudge us. Beside SQLite, that can only be a command.
POLL_SECONDS = 0.05 if connection.vendor == "postgresql" else 0.25
DAY_CHECK_SECONDS = 5
ALL = "all"
_FOR_ALL = (feed.EVERYONE, feed.ACCESS)


@dataclass(eq=False)
class Listener:
    campaign_id: int
    topics: frozenset[str]
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    # What the stream has still to say. With nothing in it, anything may have changed.
    news: dict[str, int | bool] | None = None
    must_recheck: bool = False

    def hear(self, position: int, topic: str) -> None:
        if topic == feed.ACCESS:
            self.must_recheck = True
        elif self.news != {}:
            only_totals = topic.endswith(feed.TOTALS) and (not self.news or self.news["onlyTotals"])
            self.news = {"position": position, "onlyTotals": only_totals}
        self.woken.set()

    @property
    def channels(self) -> list[tuple[int, str]]:
        return [(self.campaign_id, topic) for topic in {*self.topics, *_FOR_ALL}]


def _is_of_a_game(topic: str) -> bool:
    return any(topic.startswith(game.topic_prefixes) for game in games())


class Hub:
    def __init__(self) -> None:
        self.is_closing = False
        self._listeners: set[Listener] = set()
        self._by_channel: defaultdict[tuple[int, str], set[Listener]] = defaultdict(set)
        self._database = DatabaseThread()
        self._nudged = asyncio.Event()
        self._seen: int | None = None
        self._is_cut_off = False
        self._task: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def listening(self, listener: Listener, since: int = -1) -> AsyncIterator[None]:
        """No change after `since`, the last that the page is known to show, is missed."""
        if self._task is None:
            self._start()
        if self._seen is None:
            newest = await self._database.run(feed.position)
            self._seen = newest if self._seen is None else self._seen
        listener.news = {} if since < self._seen else None
        if not self._listeners:
            self._nudged.set()
        self._listeners.add(listener)
        for channel in listener.channels:
            self._by_channel[channel].add(listener)
        try:
            yield
        finally:
            self._listeners.discard(listener)
            for channel in listener.channels:
                self._by_channel[channel].discard(listener)
                if not self._by_channel[channel]:
                    del self._by_channel[channel]

    def _start(self) -> None:
        loop = asyncio.get_running_loop()
        self._task = loop.create_task(self._poll())

        def nudge(news: list[feed.News]) -> None:
            loop.call_soon_threadsafe(self._on_commit, news)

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
                await self._read_feed()
                if time.monotonic() - days_checked > DAY_CHECK_SECONDS:
                    days_checked = time.monotonic()
                    campaigns = {listener.campaign_id for listener in self._listeners}
                    await self._database.run(partial(_start_due_days, campaigns))

    async def _read_feed(self) -> None:
        was_cut_off, self._is_cut_off = self._is_cut_off, True
        self._deliver(await self._database.run(partial(feed.news_after, self._seen or 0)))
        self._is_cut_off = False
        if was_cut_off:
            # A page that looked again meanwhile was refused, and is still behind.
            for listener in self._listeners:
                listener.news = {}
                listener.woken.set()

    def _on_commit(self, news: list[feed.News]) -> None:
        """The feed need be read only if some other change may have come first."""
        if all(position - place == self._seen for place, (position, *_) in enumerate(news, 1)):
            self._deliver(news)
        else:
            self._nudged.set()

    def _deliver(self, news: list[feed.News]) -> None:
        seen = self._seen or 0
        newest = {(campaign_id, topic): at for at, campaign_id, topic in news if at > seen}
        for (campaign_id, topic), position in sorted(newest.items(), key=itemgetter(1)):
            subject = topic.removesuffix(feed.TOTALS)
            for name in [subject] if _is_of_a_game(subject) else [subject, ALL]:
                for listener in self._by_channel.get((campaign_id, name), ()):
                    listener.hear(position, topic)
            self._seen = position


def _start_due_days(campaign_ids: set[int]) -> None:
    """A day starts when someone asks. An open page asks nothing, so we ask for it."""
    for campaign in Campaign.objects.filter(pk__in=campaign_ids):
        current_day(campaign)
