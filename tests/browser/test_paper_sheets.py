"""The pack as the printer gets it: Chromium makes the PDF, and the text is read back from it."""

import io
import re
import unicodedata
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.ledger.models import Stock
from larp.campaign.people.members import add_member
from tests.browser.chromium import launch
from tests.cast import browser_of

pytestmark = pytest.mark.browser

NAMES = [
    "Wolfeschlegelsteinhausenbergerdorff" + "W" * 45,
    "Всеволода Святославовна Преображенская-Долгорукая из Нижнего Чертополошья",
    "Αικατερίνη η Πορφυρογέννητη των Επτά Φαναριών",
]
# A PDF holds these as shaped glyphs, so only their layout is checked.
SHAPED_NAMES = ["عبد الرحمن بن محمد بن خلدون الحضرمي ساحر الفوانيس التسعة", "九つの灯籠" * 16]
MARGIN_POINTS = 28
SPILLING = """() => [...document.querySelectorAll(".sheet :is(article, td, th, h3, li)")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1
        || (box.matches("article") && box.scrollHeight > box.clientHeight + 1))
    .map((box) => box.textContent.trim().slice(0, 40))"""


def crowded_pack(cast):
    """Returns the page of a pack with a wizard of 40 formulas, and the names of those."""
    cast.event()
    model = cast.campaign.formulas.get(code="DRA").card()
    formulas = [
        cast.campaign.formulas.create(
            **model | {"code": f"Z{n:02}", "name": f"Greater Wyrm of the Drowned Marches No{n:02}"}
        )
        for n in range(40)
    ]
    codes = [formula.code for formula in formulas]
    wizard = cast.character("Archmage", cast.player, *codes, caster="both", bones=28, full_mana=40)
    for n in range(12):
        Stock.objects.create(holder=wizard, kind=Stock.ITEM, name=f"Wand No{n:02}", capacity=n + 1)
    for name in NAMES + SHAPED_NAMES:
        cast.character(name, Viewer.of(add_member(cast.staff, name)), "HOU")
    page = browser_of(cast.staff).post(cast.url("event-pack"), {"part": "all"}, follow=True)
    return page.text, [formula.name for formula in formulas]


def open_page(browser, html):
    def serve(route):
        path = urlsplit(route.request.url).path
        if path.startswith("/static/"):
            route.fulfill(path=settings.STATICFILES_DIRS[0] / path.removeprefix("/static/"))
        else:
            route.fulfill(body=html, content_type="text/html")

    # The width that A4 leaves between the margins.
    page = browser.new_page(viewport={"width": 718, "height": 1000})
    page.route("**/*", serve)
    page.goto("http://127.0.0.1/")
    page.emulate_media(media="print")
    return page


def squeezed(text):
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", text))


def read(sheet):
    """A page's text, all of which must start within the margins."""
    width, height = sheet.mediabox.upper_right

    def check(text, canvas, line, *_):
        if text.strip() and (line[4] or line[5]):
            x = line[4] * canvas[0] + canvas[4]
            y = line[5] * canvas[3] + canvas[5]
            assert MARGIN_POINTS <= x <= width - MARGIN_POINTS, text
            assert MARGIN_POINTS <= y <= height - MARGIN_POINTS, text

    return squeezed(sheet.extract_text(visitor_text=check))


def test_a_crowded_pack_loses_nothing_on_a4_or_letter(cast, settings):
    settings.PUBLIC_URL = "https://larp.example.org"
    html, formulas = crowded_pack(cast)
    with sync_playwright() as playwright:
        page = open_page(launch(playwright), html)
        assert page.evaluate(SPILLING) == []
        files = [page.pdf(format=size) for size in ("A4", "Letter")]

    for file in files:
        pages = [read(sheet) for sheet in PdfReader(io.BytesIO(file)).pages]
        text = "".join(pages)
        assert all(pages), "a blank page"
        for name in formulas:
            assert text.count(squeezed(name)) == 2, "in the list and on its own card"
        for name in NAMES:
            # As character and player on roster, card, badge and slip; in a footer; on a formula.
            assert text.count(squeezed(name)) == 10
        assert all(f"WandNo{n:02}" in text for n in range(12))
        assert sum(each.count("Printed") for each in pages) == 8
        for each in pages:
            heads = re.findall("·(?:common|uncommon|rare|legendary)", each)
            assert len(heads) == each.count("aduel·"), "a formula card was split"
            assert each.count("Duelscoresheet") == each.count("Winner,ordraw")
            assert each.count("Private·onlyfor") == each.count("Nocamera?") == each.count("Athome")
        first_slips = next(n for n, each in enumerate(pages) if "Private" in each)
        assert pages[first_slips].startswith("Private:sign-inslips")
