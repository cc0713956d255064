"""Time the rules on a referee's phone, in Chromium: `uv run python -m scripts.bench_offline`.

It is no part of `bonecaster bench`, because it needs the development tools. It exits 1 if a
target is missed.
"""

import os
import statistics
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from playwright.sync_api import Page, Playwright, sync_playwright
from rich.console import Console

from larp.site.bench.figure import Figure, figure_table
from tests.browser.chromium import PHONE, executable
from tests.server import Server

STARTS = 5
USUAL_ACTIONS = 120
START = """async () => {
  if (!(await python.start())) throw new Error(python.status.words);
  return performance.now() / 1000;
}"""
DOWNLOADED = """performance.getEntriesByType("resource")
  .filter(({ name }) => name.includes("/runtime/"))
  .reduce((sum, { encodedBodySize }) => sum + encodedBodySize / 1e6, 0)"""


@contextmanager
def restarted_browser(playwright: Playwright, profile: Path) -> Iterator[Page]:
    browser = playwright.chromium.launch_persistent_context(
        profile, executable_path=executable(), **PHONE
    )
    with browser:
        yield browser.new_page()


def measure(playwright: Playwright, server: Server, profile: Path) -> list[Figure]:
    # It needs Django's settings.
    phone = import_module("tests.browser.python_page")
    with restarted_browser(playwright, profile) as page:
        first = phone.open_python(page, server).evaluate(START)
        megabytes = page.evaluate(DOWNLOADED)
    starts = []
    for _ in range(STARTS):
        with restarted_browser(playwright, profile) as page:
            starts.append(phone.open_python(page, server).evaluate(START))
            assert page.evaluate(DOWNLOADED) == 0
    legal = (case for case in phone.duel_cases() if not case["expect"].get("refusal"))
    longest = max(legal, key=lambda case: len(case["actions"]))
    with restarted_browser(playwright, profile) as page:
        phone.open_python(page, server).evaluate(START)
        times = page.evaluate(phone.PLAY, longest)["times"]
    usual = times[:USUAL_ACTIONS]
    return [
        Figure("Download, as sent", megabytes, "MB"),
        Figure("Page to ready, the first time", first, "s"),
        Figure(
            f"Page to ready after a restart, median of {STARTS}", statistics.median(starts), "s", 2
        ),
        Figure(f"Answer, median of {len(usual)} actions", statistics.median(usual), "ms", 50),
        Figure("Answer, 95th percentile", statistics.quantiles(usual, n=20)[-1], "ms", 50),
        Figure(
            f"Answer, median of the last 20 of {len(times)}",
            statistics.median(times[-20:]),
            "ms",
            50,
        ),
    ]


def main() -> int:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        # These use a throwaway folder, and name static files that were never collected.
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        django.setup()
        with Server(folder / "data", "--demo") as server, sync_playwright() as playwright:
            figures = measure(playwright, server, folder / "profile")
    Console().print(figure_table("The rules on a phone", figures))
    return int(not all(figure.is_met for figure in figures))


if __name__ == "__main__":
    sys.exit(main())
