"""What a person does with a phone's browser, whatever its engine."""

import json
import time

PATIENCE = 90
# Finds the smallest thing on show that matches a selector, and has some words as text or label.
FIND = """(selector, words) => [...document.querySelectorAll(selector)]
  .filter((each) => each.getClientRects().length)
  .filter((each) => `${each.getAttribute("aria-label")} ${each.innerText}`.includes(words))
  .sort((one, other) => one.textContent.length - other.textContent.length)[0] ?? null"""
TAPPABLE = ":is(a, button, summary, label):not(:disabled, [aria-disabled=true])"


class NotYet(Exception):
    """The page was replaced, or the element covered, in the middle of a step."""


def wait_until(attempt, describe):
    deadline, problem = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except NotYet as error:
            problem = error
        time.sleep(0.1)
    raise AssertionError(f"Waited in vain for {describe()}") from problem


class Phone:
    """A 390 px browser with a profile on disk. Every step waits for its condition, up to a limit.

    An engine gives `start`, `stop`, `new_tab`, `screenshot`, `run(expression)`, `_navigate(url)`,
    `_click(expression)` and `_type(expression, text)`.
    """

    # A name for this computer that the engine takes for an insecure origin.
    host = "camp.test"

    def __init__(self, folder):
        self.folder = folder
        self.profile = folder / "profile"
        self.profile.mkdir(parents=True)

    def restart(self):
        self.stop()
        self.start()

    def address(self, url):
        """A server's URL, as this phone would have it at camp."""
        return url.replace("127.0.0.1", self.host)

    def open(self, url):
        """As if typed, or chosen from the bookmarks."""
        self._leave(lambda: self._navigate(self.address(url)))

    def scan(self, url):
        """As a link from another app, for which Chrome keeps a cache entry apart."""
        self.open("about:blank")
        link = json.dumps(f'<a href="{self.address(url)}">Scanned</a>')
        self.wait_for(f"document.body && (document.body.innerHTML = {link})")
        self._leave(lambda: self.tap("Scanned"))

    def _leave(self, go):
        self.wait_for("window.isLeft = true")
        go()
        self.wait_for("!window.isLeft")

    def wait_for(self, expression):
        """Returns the expression's value, once that is truthy."""
        return wait_until(lambda: self.run(expression), lambda: self._failure(expression))

    def sees(self, words, within="body"):
        is_shown = f"Boolean({_finding(within, words)})"
        wait_until(lambda: self.run(is_shown), lambda: self._failure(f"{within} {words}"))

    def tap(self, words="", selector=TAPPABLE):
        finding = _finding(selector, words)
        wait_until(lambda: self._click(finding), lambda: self._failure(f"{selector} {words}"))

    def type(self, selector, text):
        finding = _finding(selector, "")
        wait_until(lambda: self._type(finding, text), lambda: self._failure(selector))

    def keeps(self, name):
        """Waits until the page of this name would open out of range."""
        kept = "JSON.parse(localStorage.getItem('bonecaster-kept') ?? '[]')"
        self.wait_for(f"{kept}.some((page) => page.name === {json.dumps(name)} && page.keptAt)")

    def _failure(self, wanted):
        shown = self.run("`${location.href}\\n${document.body?.innerText.slice(0, 1500)}`")
        return f"{wanted}, at {' '.join(shown.split())}"


def _finding(selector, words):
    return f"({FIND})({json.dumps(selector)}, {json.dumps(words)})"
