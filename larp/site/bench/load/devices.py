"""Devices that ask what the real pages ask, and when. Change them when the scripts change.

Each holds a live stream, and looks again when told to. The screens that staff leave open hear of
the whole camp's writes.
"""

import asyncio
import math
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from larp.base.server.threads import SCREEN_REFRESH, SHEET_REFRESH
from larp.site.bench.browser import Browser, Failure, PutOff
from larp.site.bench.load.plan import Board, OpenPage, Player

SILVER, FATIGUE = "silver", "fatigue"
_MOVE_ECHO_SECONDS = 0.2
_NOTHING, _TOTALS, _ALL = range(3)

_REST_SECONDS, _FETCHES_BEFORE_RESTING = 2, 4


class Device:
    """A stand-in for `static/js/live.js`. `screen` is the newest answer that it has drawn."""

    def __init__(self, port: int, slug: str, errors: list[str]) -> None:
        self.browser = Browser(port)
        self.screen: Any = None
        self._slug = slug
        self._errors = errors
        self._drawn = asyncio.Event()
        self._is_listening = asyncio.Event()
        self._is_due = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()

    async def sign_in(self) -> None:
        raise NotImplementedError

    async def follow(self) -> None:
        """Open a live stream, and return once it is open and there is something on the screen."""
        self._start(self._listen)
        self._start(self._keep_up)
        await self._is_listening.wait()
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
            self._is_listening.set()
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


class Phone(Device):
    def __init__(self, port: int, slug: str, player: Player, errors: list[str]) -> None:
        super().__init__(port, slug, errors)
        self.player = player
        self._api = f"/api/v1/campaigns/{slug}"
        self._position = math.inf
        self._shown_through = 0

    async def sign_in(self) -> Any:
        """Do what a phone does from scanning the code until the sheet has come."""
        await self._follow_link("/in/", self.player.secret)
        return await self.fetch_sheet("&opening")

    def _hear(self, news: Any) -> None:
        self._position = news.get("position", math.inf)

    async def fetch_sheet(self, part: str = "", **headers: str) -> Any:
        path = f"/c/{self._slug}/me/snapshot/?character={self.player.character}{part}"
        return (await self.browser.get(path, **headers)).json()


class SheetPhone(Phone):
    """A stand-in for `static/js/sheet/sync.js`."""

    def __init__(self, port: int, slug: str, player: Player, errors: list[str]) -> None:
        super().__init__(port, slug, player, errors)
        self._outbox: list[dict[str, object]] = []
        self._stale = _NOTHING
        self._is_put_off = False

    async def sign_in(self) -> None:
        self._draw(await super().sign_in())
        (self._icon,) = re.findall(r'rel="icon" href="([^"]+)"', self.screen["page"])

    def spend(self) -> None:
        """Queue 1 Fatigue."""
        day = self.screen["day"]
        self._outbox.append(
            {
                "format": 1,
                "id": str(uuid4()),
                "member": self.screen["member"],
                "character": self.player.character,
                "character_name": self.screen["character"]["name"],
                "pool": FATIGUE,
                "pool_name": "Fatigue",
                "amount": 1,
                "reason": "",
                "game_day": day["id"],
                "event": day["event"],
                "day_number": day["number"],
                "made_at": datetime.now(UTC).isoformat(),
                "is_undone": False,
            }
        )
        self._is_due.set()

    @property
    def _topic(self) -> str:
        return f"{self.player.character}&since={self.screen['feedPosition']}"

    def _hear(self, news: Any) -> None:
        super()._hear(news)
        self._stale = max(self._stale, _TOTALS if news.get("onlyTotals") else _ALL)

    async def _look(self) -> None:
        if self._stale == _TOTALS and self._position <= self._shown_through:
            self._stale = _NOTHING
        if self._stale:
            await self._refresh()
        elif self._outbox:
            await self.browser.head(self._icon)
        if self._outbox:
            await self._send()
            await self._refresh()
            self._shown_through = self.screen["feedPosition"]

    async def _refresh(self) -> None:
        if self._stale == _ALL:
            self._stale = _NOTHING
            self._draw(await self.fetch_sheet("&opening"))
        elif not self._is_put_off:
            self._stale = _NOTHING
            try:
                fresh = await self.fetch_sheet("&totals", Priority=SHEET_REFRESH)
            except PutOff as refusal:
                self._is_put_off, self._stale = True, max(self._stale, _TOTALS)
                asyncio.get_running_loop().call_later(refusal.seconds, self._come_back)
            else:
                self._draw(fresh | {"character": self.screen["character"] | fresh["character"]})

    def _come_back(self) -> None:
        self._is_put_off = False
        self._is_due.set()

    async def _send(self) -> None:
        while self._outbox:
            path = f"{self._api}/queued-spends/"
            receipt = (await self.browser.post(path, self._outbox[0], once=False)).json()
            del self._outbox[0]
            if receipt["outcome"] != "recorded":
                raise Failure(f"A spend was refused: {receipt['refusal']}")


class BoardPhone(Phone):
    """A stand-in for `static/js/match.js` and `static/js/duels/hand.js`."""

    def __init__(self, port: int, slug: str, board: Board, side: str, errors: list[str]) -> None:
        super().__init__(port, slug, board.seats[side], errors)
        self._board, self._side = board, side
        self._path = f"{self._api}/duels/{board.id}/"
        self._hand_query = ""
        self._has_reply = asyncio.Event()
        self._has_reply.set()

    async def play(self, after: int, action: str) -> None:
        self._has_reply.clear()
        try:
            body = {"after": after, "action": action}
            reply = await self.browser.post(f"{self._path}actions/{self._hand_query}", body)
            self._shown_through = int(reply.headers["x-feed-position"])
        finally:
            self._has_reply.set()
        self._adopt(reply.json())

    @property
    def _topic(self) -> str:
        return self._board.topic

    async def _look(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._has_reply.wait(), _MOVE_ECHO_SECONDS)
        if self._position > self._shown_through:
            self._adopt((await self.browser.get(self._path + self._hand_query)).json())

    def _adopt(self, duel: Any) -> None:
        if self.screen is not None and duel["number"] <= self.screen["number"]:
            return
        self._draw(duel)
        is_done = duel["status"] == "muster" and self._side not in duel["position"]["muster"]
        lies_open = duel["is_summoning"] and not is_done
        self._hand_query = f"?hand={self._side}" if lies_open else ""
        if lies_open and not duel.get("hand"):
            self._start(lambda: self.browser.get(f"{self._path}hands/{self._side}/"))


def available(sheet: Any, pool: str) -> int:
    (amount,) = (each["available"] for each in sheet["character"]["pools"] if each["key"] == pool)
    return int(amount)


class Screen(Device):
    """A stand-in for `static/js/refresh.js`."""

    def __init__(self, port: int, slug: str, page: OpenPage, errors: list[str]) -> None:
        super().__init__(port, slug, errors)
        # For each fetch, the seconds since the oldest change that it brought was told of.
        self.waits: list[float] = []
        self._page = page
        self._topics: list[str] = []
        self._behind_since: float | None = None
        self._rested_at = -math.inf

    async def sign_in(self) -> None:
        await self._follow_link(self._page.entrance, self._page.secret)
        html = (await self.browser.get(self._page.path)).text
        self._topics = re.findall(r'data-live="([^"]+)"', html)

    @property
    def _topic(self) -> str:
        return ",".join(self._topics)

    def _hear(self, news: Any) -> None:
        self._behind_since = self._behind_since or now()

    async def _look(self) -> None:
        earliest = now() - (_FETCHES_BEFORE_RESTING - 1) * _REST_SECONDS
        self._rested_at = max(self._rested_at + _REST_SECONDS, earliest)
        await asyncio.sleep(self._rested_at - now())
        since, self._behind_since = self._behind_since or now(), None
        while True:
            try:
                reply = await self.browser.get(self._page.path, Priority=SCREEN_REFRESH)
                break
            except PutOff as refusal:
                await asyncio.sleep(refusal.seconds)
        self.waits.append(now() - since)
        self._draw(reply)
