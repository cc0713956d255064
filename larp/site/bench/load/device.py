"""What every device at camp does: it holds a live stream, and looks again when told to."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from larp.site.bench.browser import Browser, Failure


class Device:
    """A stand-in for `static/js/live.js`. `screen` is the newest answer that it has drawn."""

    def __init__(self, port: int, slug: str, errors: list[str]) -> None:
        self.browser = Browser(port)
        self.screen: Any = None
        self._slug = slug
        self._errors = errors
        self._drawn = asyncio.Event()
        self._is_due = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()

    async def sign_in(self) -> None:
        raise NotImplementedError

    async def follow(self) -> None:
        """Open a live stream, and return once the look that it first asks for is done."""
        self.screen = None
        self._start(self._listen)
        self._start(self._keep_up)
        await self.until(lambda screen: True)

    async def until(self, shows: Callable[[Any], bool]) -> None:
        while self.screen is None or not shows(self.screen):
            self._drawn.clear()
            await self._drawn.wait()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.browser.close()

    @property
    def _topic(self) -> str:
        raise NotImplementedError

    def _hear(self, news: Any) -> None:
        raise NotImplementedError

    async def _look(self) -> None:
        raise NotImplementedError

    async def _follow_link(self, path: str, secret: str) -> None:
        await self.browser.get(path)
        await self.browser.submit(path, secret=secret)

    async def _listen(self) -> None:
        async for name, news in self.browser.events(f"/live/{self._slug}/?topics={self._topic}"):
            if name == "change":
                self._hear(news)
                self._is_due.set()

    async def _keep_up(self) -> None:
        while await self._is_due.wait():
            self._is_due.clear()
            with counting(self._errors):
                await self._look()

    def _draw(self, screen: Any) -> None:
        self.screen = screen
        self._drawn.set()

    def _start(self, work: Callable[[], Awaitable[object]]) -> None:
        async def run() -> None:
            with counting(self._errors):
                await work()

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def now() -> float:
    return asyncio.get_running_loop().time()


@contextmanager
def counting(errors: list[str]) -> Iterator[None]:
    try:
        yield
    except Failure as failure:
        errors.append(str(failure))
