"""How soon a site is up, and how much a phone fetches before it has a sheet."""

import asyncio
import re
import time
from collections.abc import Mapping
from contextlib import closing
from urllib.parse import urljoin

from larp.campaign.campaigns.roles import Role
from larp.campaign.demo import demo_secrets
from larp.site.bench.browser import Browser
from larp.site.bench.figure import Figure
from larp.site.bench.server import demo_server, empty_site, serving
from larp.site.bench.sheet import demo_sheet

# A file that a page, a style sheet or a script names. All are named by their content.
_ASSET = re.compile(r"""["'(]([\w./-]+\.[0-9a-f]{12}\.\w+)""")


def measure_start() -> list[Figure]:
    with empty_site() as site:
        return [
            Figure("Command to first page, new site", _time_start(site), "s", 5),
            Figure("Command to first page, again", _time_start(site), "s", 5),
            Figure("Command to first page, making the demo", _time_start(site, "--demo"), "s", 5),
        ]


def measure_first_load() -> list[Figure]:
    """Weigh a phone's first visit. It needs a migrated demo database."""
    *_, path = demo_sheet()
    secret = demo_secrets()[Role.PLAYER]
    with demo_server() as port:
        sizes = asyncio.run(_first_load(port, secret, path))
    return [
        Figure("Sheet's first load, as sent", sum(sizes) / 1000, "KB", 150),
        Figure("Sheet's first load", len(sizes), "files"),
    ]


def _time_start(site: Mapping[str, str], *flags: str) -> float:
    async def open_front_page(port: int) -> None:
        with closing(Browser(port)) as browser:
            await browser.get("/")

    started = time.perf_counter()
    with serving(*flags, environment=site) as server:
        asyncio.run(open_front_page(server.port))
        return time.perf_counter() - started


async def _first_load(port: int, secret: str, sheet: str) -> list[int]:
    """The shell, the sheet, and every file that they lead to, whether or not it is drawn."""
    with closing(Browser(port)) as phone:
        await phone.get("/in/")
        replies = {"/": await phone.submit("/in/", secret=secret), sheet: await phone.get(sheet)}
        unread = list(replies)
        while unread:
            path = unread.pop()
            if not re.search("html|json|css|javascript", replies[path].headers["content-type"]):
                continue
            for found in _ASSET.findall(replies[path].text):
                if (asset := urljoin(path, found)) not in replies:
                    replies[asset] = await phone.get(asset)
                    unread.append(asset)
    return [len(reply.sent) for reply in replies.values()]
