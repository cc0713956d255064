"""Walks the demo by its links: each kind of page must be accessible, and fit a small phone."""

import re
from functools import partial
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve

from tests.browser.chromium import LAPTOP, PHONE
from tests.browser.steps import Board, follow, press

pytestmark = pytest.mark.browser
thorough = partial(pytest.param, marks=pytest.mark.thorough)
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 740}}


# The hundredth card of a pack has the faults of the first, and axe takes seconds over them.
THIN_OUT = """() => {
  if (document.querySelectorAll("*").length < 1500) return;
  for (const parent of document.querySelectorAll("main, main *")) {
    const seen = {};
    for (const child of [...parent.children]) {
      const kind = `${child.tagName} ${child.getAttribute("class")}`;
      seen[kind] = (seen[kind] ?? 0) + 1;
      if (seen[kind] > 3) child.remove();
    }
  }
}"""


def problems(page, *, may_thin_out=False, only=None):
    is_too_wide = (
        page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
    )
    if may_thin_out:
        page.evaluate(THIN_OUT)
    options = {"resultTypes": ["violations"]} | ({"runOnly": only} if only else {})
    violations = Axe().run(page, options=options).response["violations"]
    found = [f"{each['id']}: {each['nodes'][0]['html'][:120]}" for each in violations]
    return found + ["scrolls sideways"] * is_too_wide


def walk(page):
    """Yields the name of each kind of page that links lead to, with the browser on it."""
    waiting, seen = [page.url], set()
    while waiting:
        url = waiting.pop(0)
        name = resolve(urlsplit(url).path).url_name
        if name not in seen and name != "api-schema":
            seen.add(name)
            assert page.goto(url).status == 200, url
            page.locator("#opening").wait_for(state="detached")
            links = page.locator("a[href]:not([download])")
            waiting += links.evaluate_all("all => all.map(each => each.href)")
            yield name


@pytest.mark.parametrize(
    ("role", "kind", "theme", "must_reach"),
    [
        ("organiser", SMALL_PHONE, "dark", {"settings", "grant", "edit-event", "api-docs", "duel"}),
        thorough("organiser", LAPTOP, "light", {"add-person", "adjust", "pools", "sign-in-link"}),
        thorough("referee", SMALL_PHONE, "light", {"new-duel", "duel", "sheet", "duel-rules"}),
        ("player", SMALL_PHONE, "dark", {"sheet", "history", "edit-notes", "formulas", "duel"}),
    ],
    ids=["organiser-phone", "organiser-laptop", "referee", "player"],
)
def test_every_page_that_a_role_is_led_to(signed_in, role, kind, theme, must_reach):
    page = signed_in(role, kind)
    follow(page, "More")
    page.wait_for_url("**/more/")
    if theme == "light":
        press(page, "Daylight theme")
    page.locator(f"html[data-theme={theme}]").wait_for()
    # The organiser's phone has had the same markup checked already.
    only = ["color-contrast", "link-in-text-block"] if kind is LAPTOP else None
    found = {name: problems(page, may_thin_out=True, only=only) for name in walk(page)}
    assert must_reach <= set(found)
    assert {name: each for name, each in found.items() if each} == {}


def test_the_boards_dialogs_and_editor_and_the_sign_in_pages(signed_in, demo):
    page = signed_in("referee", SMALL_PHONE)
    board = Board.start(page, "Marrow", "Brannoch")
    for button in ("Open White's hand", "Resign", "Ruling", "Set up"):
        press(page, button)
        if "hand" in button:
            page.get_by_role("button", name=re.compile("Dragon")).wait_for()
        assert problems(page) == [], button
        page.keyboard.press("Escape")
        board.settle()
    for path in ("/sign-in/", "/in/", "/nowhere/"):
        page.goto(demo.url + path)
        assert problems(page) == [], path
