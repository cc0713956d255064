from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

WORD = "Donaudampfschifffahrtsgesellschaftskapitän"
# The text that reaches past the side of its card, or of the screen.
SPILLED = """cards => cards.flatMap((card) => [...card.querySelectorAll("h3, p, small, footer > *")]
    .filter((part) => {
        const text = document.createRange();
        text.selectNodeContents(part);
        const edge = Math.min(card.getBoundingClientRect().right, innerWidth);
        return text.getBoundingClientRect().right > edge;
    }).map((part) => part.textContent))"""


def test_a_long_word_stays_inside_its_card_on_a_phone(signed_in, demo):
    page = signed_in("staff")
    design = {"name": WORD[:40], "movement": "W", "type": "W" * 30, "flavour": WORD * 2}
    page.goto(f"{demo.url}/c/demo/workshop/new/?{urlencode(design)}")
    page.get_by_label("Code").fill("DON")
    expect(page.locator(".card")).to_contain_text("DON")
    assert page.locator(".card").evaluate_all(SPILLED) == []
    with page.expect_navigation():
        page.get_by_label("Code").press("Enter")
    for address in ("formula/DON/", "formulas/"):
        page.goto(f"{demo.url}/c/demo/{address}")
        expect(page.locator(".card", has_text=WORD)).to_be_visible()
        assert page.locator(".card").evaluate_all(SPILLED) == [], address
