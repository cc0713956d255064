"""Finds every kind of page by following links, and checks the fewest that show all its markup."""

import re
from collections import Counter, deque
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from django.urls import resolve
from playwright.sync_api import Page

from tests.browser.axe import problems
from tests.browser.chromium import LAPTOP, PHONE
from tests.site.every_route.route import MEMBER, RANKS, REFEREE
from tests.site.every_route.routes import ROUTES

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 740}}
SCREENS = [
    pytest.param(SMALL_PHONE, id="phone"),
    pytest.param(LAPTOP, id="laptop", marks=pytest.mark.thorough),
]

NOT_WALKED = {
    "a file, and no page": """
        api-schema duel-record duel-text export health practice-record practice-text scene-text
        export-registrations service-worker runtime-file
    """,
    "only redirects": "badge campaign my-plain-sheet my-stable next-puzzle odds",
    "a fragment, which a script puts into a page": """
        design-preview duel-card practice-card preview-tradition scene-odds sheet-snapshot
    """,
    "only a secret opens it, so test_joining.py checks it": """
        join start-application own-application application-details application-skills
    """,
    "only an email leads to it, so test_mail.py checks it": """
        ask-for-link follow-emailed-link turn-email-off
    """,
    "only a laptop that is being paired has it, as in test_season.py": """
        camp-progress camp-setup pairing-link
    """,
    "opening it sets the engine to work, so test_review.py checks it": """
        duel-review duel-lines practice-review practice-lines
    """,
    "gone once a site is set up, so test_main_job.py checks it": "setup",
}
_EXCEPTED = {name for names in NOT_WALKED.values() for name in names.split()}
# The tables under tests/site/ are held to list every route.
_PAGES = {
    route.name: route.least
    for route in ROUTES
    if route.method == "GET" and (not route.is_api or route.name == "api-docs")
    if route.name not in _EXCEPTED
}
_IN_PLAY = RANKS[RANKS.index(MEMBER) : RANKS.index(REFEREE) + 1]
# A practice board is its owner's alone, whatever their rank.
PLAY_PAGES = {name for name, least in _PAGES.items() if least in _IN_PLAY} | {"practice-board"}
OTHER_PAGES = _PAGES.keys() - PLAY_PAGES

# These look very different from one row to the next, so several of each are fetched.
_VARIED = {"battle", "bga", "challenge", "duel", "project", "scene", "tournament"}
_SEVERAL = 6
_REWRITE = """(html) => new Promise((loaded) => {
  document.open();
  addEventListener("load", () => loaded());
  document.write(html);
  document.close();
})"""


def route_of(url):
    return resolve(urlsplit(url).path)


@dataclass
class Sample:
    page: Page
    url: str
    html: str

    @cached_property
    def name(self):
        return route_of(self.url).url_name

    @cached_property
    def shapes(self):
        """Each sort of element in it: a tag with its classes."""
        return set(re.findall(r'<([a-z]\w*)(?:[^>]*? class="([^"]*)")?', self.html))

    @property
    def has_own_script(self):
        return any("/js/site." not in tag for tag in re.findall("<script[^>]*>", self.html))


def crawl(page, starts, names, doors=frozenset({"my-stable", "odds"})):
    """Samples of the pages in `names` that links lead to, fetched as `page` is signed in.

    The routes in `doors` are passed through, and not sampled.
    """
    waiting, seen, fetched, samples = deque(starts), set(), Counter(), []
    while waiting:
        url = urldefrag(waiting.popleft()).url
        path = urlsplit(url).path
        if path in seen:
            continue
        seen.add(path)
        route = route_of(url)
        kind = route.url_name, route.kwargs.get("system_key"), route.kwargs.get("game")
        fetched[kind] += 1
        is_enough = fetched[kind] > (_SEVERAL if route.url_name in _VARIED else 1)
        if url not in starts and (is_enough or route.url_name not in names | doors):
            continue
        response = page.request.get(url)
        assert response.status == 200, url
        samples.append(Sample(page, response.url, response.text()))
        links = re.findall(r'<a [^>]*?href="([/?][^"]*)"', samples[-1].html)
        waiting += [urljoin(response.url, unescape(link)) for link in links]
    return [sample for sample in samples if sample.name in names]


def fewest(samples):
    """The richest sample of each route, then any that has an element which none of those has."""
    richest_first = sorted(samples, key=lambda sample: -len(sample.shapes))
    chosen = list({sample.name: sample for sample in reversed(richest_first)}.values())
    shown = set().union(*(sample.shapes for sample in chosen))
    for sample in richest_first:
        if not sample.shapes <= shown:
            chosen.append(sample)
            shown |= sample.shapes
    return chosen


def problems_in(samples, blank):
    """By address. `blank` is a page of the site with no script of its own.

    Starting axe costs more than running it. So what needs no script is written into that one
    window, where axe stays loaded and the site's policy still holds.
    """
    found = {}
    for number, sample in enumerate(fewest(samples)):
        if sample.has_own_script:
            page = sample.page
            assert page.goto(sample.url).status == 200, sample.url
            page.locator("#opening").wait_for(state="detached")
        else:
            page = blank
            page.evaluate(_REWRITE, sample.html)
        if faults := problems(page, may_thin_out=True):
            found[f"{number}: {urlsplit(sample.url).path}"] = faults
    return found


def post(page, url, **values):
    """Send a form, and return the address that it leads to."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.request.get(url).text())
    response = page.request.post(url, multipart=values | {"csrfmiddlewaretoken": token[1]})
    assert response.ok, response.text()
    return response.url
