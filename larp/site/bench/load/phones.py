"""Phones that ask what the real pages ask, and when. Change them when the scripts change.

The screens that staff leave open hear of the whole camp's writes.
"""

import asyncio
import math
import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from larp.site.bench.browser import Failure
from larp.site.bench.load.device import Device, now
from larp.site.bench.load.plan import Board, OpenPage, Player

SILVER, FATIGUE = "silver", "fatigue"
_SPEND_ECHO_SECONDS, _MOVE_ECHO_SECONDS = 0.1, 0.2
_NOTHING, _TOTALS, _ALL = range(3)

_REST_FACTOR, _LONGEST_REST_SECONDS = 15, 2
_PRIORITY = "u=7"


class Phone(Device):
    def __init__(self, port: int, slug: str, player: Player, errors: list[str]) -> None:
        super().__init__(port, slug, errors)
        self.player = player
        self._api = f"/api/v1/campaigns/{slug}"
        self._stale = _ALL
        self._position = math.inf

    async def sign_in(self) -> None:
        """Do what a phone does from scanning the code until the sheet has come."""
        await self._follow_link("/in/", self.player.secret)
        await self._fetch_sheet()

    def _hear(self, news: Any) -> None:
        self._stale = max(self._stale, _TOTALS if news.get("onlyTotals") else _ALL)
        self._position = news.get("position", math.inf)

    async def _fetch_sheet(self, part: str = "") -> Any:
        path = f"/c/{self._slug}/me/snapshot/?character={self.player.character}{part}"
        return (await self.browser.get(path)).json()


class SheetPhone(Phone):
    """A stand-in for `static/js/sheet/sync.js`."""

    def __init__(self, port: int, slug: str, player: Player, errors: list[str]) -> None:
        super().__init__(port, slug, player, errors)
        self._outbox: list[dict[str, object]] = []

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
        return self.player.character

    async def _look(self) -> None:
        if self._stale:
            await self._refresh()
        else:
            await self.browser.get("/healthz")
        if self._outbox:
            await self._send()
            await asyncio.sleep(_SPEND_ECHO_SECONDS)
            if not self._outbox:
                self._is_due.clear()
            await self._refresh()

    async def _refresh(self) -> None:
        stale, self._stale = self._stale, _NOTHING
        if stale == _ALL:
            self._draw(await self._fetch_sheet())
        else:
            fresh = await self._fetch_sheet("&totals")
            self._draw(fresh | {"character": self.screen["character"] | fresh["character"]})

    async def _send(self) -> None:
        while self._outbox:
            path = f"{self._api}/queued-spends/"
            receipt = (await self.browser.post(path, self._outbox.pop(0), once=False)).json()
            if receipt["outcome"] != "recorded":
                raise Failure(f"A spend was refused: {receipt['refusal']}")


class BoardPhone(Phone):
    """A stand-in for `static/js/match.js` and `static/js/duels/hand.js`."""

    def __init__(self, port: int, slug: str, board: Board, side: str, errors: list[str]) -> None:
        super().__init__(port, slug, board.seats[side], errors)
        self._board, self._side = board, side
        self._path = f"{self._api}/duels/{board.id}/"
        self._shown_through = 0
        self._has_reply = asyncio.Event()
        self._has_reply.set()

    async def play(self, after: int, action: str) -> None:
        self._has_reply.clear()
        try:
            body = {"after": after, "action": action}
            reply = await self.browser.post(f"{self._path}actions/", body)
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
            self._adopt((await self.browser.get(self._path)).json())

    def _adopt(self, duel: Any) -> None:
        if self.screen is not None and duel["number"] <= self.screen["number"]:
            return
        self._draw(duel)
        is_done = duel["status"] == "muster" and self._side not in duel["position"]["muster"]
        if duel["is_summoning"] and not is_done:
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
        self._rested_at = 0.0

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
        await asyncio.sleep(self._rested_at - now())
        began = now()
        since, self._behind_since = self._behind_since or began, None
        reply = await self.browser.get(self._page.path, Priority=_PRIORITY)
        self._rested_at = now() + min(_REST_FACTOR * (now() - began), _LONGEST_REST_SECONDS)
        self.waits.append(now() - since)
        self._draw(reply)
