"""Pages that staff leave open, which hear of the whole camp's writes."""

import asyncio
import re
from typing import Any

from larp.site.bench.load.device import Device, now
from larp.site.bench.load.plan import OpenPage

_REST_FACTOR, _LONGEST_REST_SECONDS = 15, 2
_PRIORITY = "u=7"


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
