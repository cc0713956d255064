"""Edit pages whose scripts write their fields."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP
from tests.browser.steps import fill, press

pytestmark = pytest.mark.browser


def test_two_people_edit_one_tradition(signed_in, demo):
    first, second = signed_in("staff", LAPTOP), signed_in("organiser")
    for page in (first, second):
        page.goto(f"{demo.url}/c/demo/duels/traditions/")
        page.get_by_role("link", name="Edit").first.click()
    address = first.url
    press(first, "Clear the pawns")
    fill(first, {"Base budget": "7"})
    press(first, "Save")
    expect(first).not_to_have_url(address)

    fill(second, {"Base budget": "9", "Description": "For the fens"})
    press(second, "Save")
    expect(second.get_by_role("alert").first).to_contain_text("changed this to “7”")
    expect(second.locator("#start .pawn")).to_have_count(0)
    press(second, "Save")
    expect(second).not_to_have_url(address)

    first.goto(address)
    expect(first.get_by_label("Base budget")).to_have_value("9")
    expect(first.get_by_label("Description")).to_have_value("For the fens")
    expect(first.locator("#start .wizard")).to_have_count(2)
    expect(first.locator("#start .pawn")).to_have_count(0)
