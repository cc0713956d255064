"""Time the rules on a referee's phone, in Chromium: `uv run python -m scripts.bench_offline`.

It is no part of `bonecaster bench`, because it needs the development tools. It exits 1 if a
target is missed.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import django
from playwright.sync_api import Page, Playwright, sync_playwright
from rich.console import Console

from larp.site.bench.figure import Figure, figure_table
from tests.browser.chromium import PHONE, executable
from tests.server import Server

STARTS = 5
USUAL_ACTIONS = 120
# An insecure origin, as at camp.
HOST = "camp.test"
SECONDS_TO_READY = """async () => {
  while (!document.querySelector("#readiness.success")) {
    if (performance.now() > 120_000) throw new Error(document.body.innerText);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  return performance.now() / 1000;
}"""
DOWNLOADED = """performance.getEntriesByType("resource")
  .filter(({ name }) => name.includes("/runtime/"))
  .reduce((sum, { encodedBodySize }) => sum + encodedBodySize / 1e6, 0)"""


@contextmanager
def restarted_browser(playwright: Playwright, profile: Path) -> Iterator[Page]:
    browser = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=executable(),
        args=[f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"],
        **PHONE,
    )
    with browser:
        yield browser.new_page()


def time_answers(page: Page, server: Server) -> list[float]:
    """The milliseconds of each action of the longest duel among the cases."""
    # It needs Django's settings.
    phone = import_module("tests.browser.python_page")
    legal = (case for case in phone.duel_cases() if not case["expect"].get("refusal"))
    longest = max(legal, key=lambda case: len(case["actions"]))
    return list(phone.open_python(page, server).evaluate(phone.PLAY, longest)["times"])


def measure(playwright: Playwright, server: Server, profile: Path) -> list[Figure]:
    board = f"http://{HOST}:{server.port}/c/demo/offline/"
    with restarted_browser(playwright, profile) as page:
        times = time_answers(page, server)
        megabytes = page.evaluate(DOWNLOADED)
        page.goto(server.demo_link("referee").replace("127.0.0.1", HOST))
        page.wait_for_url("**/c/demo/**")
        page.goto(board)
        page.evaluate(SECONDS_TO_READY)
    server.kill()
    starts = []
    for _ in range(STARTS):
        with restarted_browser(playwright, profile) as page:
            page.goto(board)
            starts.append(page.evaluate(SECONDS_TO_READY))
    usual, last = times[:USUAL_ACTIONS], times[-20:]
    return [
        Figure("Download, as sent", megabytes, "MB"),
        Figure(f"Ready with no server, median of {STARTS} restarts", median(starts), "s", 2),
        Figure(f"Answer, median of the first {len(usual)}", median(usual), "ms", 50),
        Figure("Answer, their 95th percentile", quantiles(usual, n=20)[-1], "ms", 50),
        Figure(f"Answer, median of the last {len(last)} of {len(times)}", median(last), "ms", 50),
    ]


def main() -> int:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        # These use a throwaway folder, and name static files that were never collected.
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        django.setup()
        server = Server(folder / "data", "--demo", variables={"BONECASTER_HOSTS": HOST})
        with server, sync_playwright() as playwright:
            figures = measure(playwright, server, folder / "profile")
    Console().print(figure_table("The rules on a phone", figures))
    return int(not all(figure.is_met for figure in figures))


if __name__ == "__main__":
    sys.exit(main())
