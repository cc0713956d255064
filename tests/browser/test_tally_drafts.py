import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP

pytestmark = pytest.mark.browser


def test_tallies_that_were_typed_or_copied_from_the_phone_survive_a_reload(signed_in, demo):
    page = signed_in("staff", LAPTOP)
    page.goto(f"{demo.url}/c/demo/tallies/")
    cells = page.get_by_role("row").filter(has_text="Ysolde Varrow").locator("[data-phone]")
    page.keyboard.type("/ysolde var\n11\n=")
    page.reload()
    expect(cells.nth(0)).to_have_value("11")
    expect(cells.nth(1)).to_have_value(cells.nth(1).get_attribute("data-phone"))
