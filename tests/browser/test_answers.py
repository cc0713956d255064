"""The answer to a tap is in view on a phone, and Back from it leads to a page."""

import pytest
from playwright.sync_api import expect

from tests.browser.arranging import id_of
from tests.browser.chromium import PHONE
from tests.browser.scene_steps import Table

pytestmark = pytest.mark.browser
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}


def test_a_spend_from_a_later_pool_is_confirmed_or_refused_in_view(demo, signed_in):
    staff = signed_in("staff", SMALL_PHONE)
    ysolde = id_of(staff, "characters", "Ysolde")
    staff.goto(f"{demo.url}/c/demo/characters/{ysolde}/")

    for page in (staff, signed_in("player", SMALL_PHONE)):
        page.locator("#pad-mana summary").click()
        page.locator("#pad-mana button[value='2']").click()
        expect(page.get_by_text("Recorded \N{MINUS SIGN}2")).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("button", name="Undo", exact=True).first).to_be_in_viewport()
        page.locator("#pad-mana summary").click()
        page.locator("#amount-mana").fill("500")
        page.locator("#pad-mana").get_by_role("button", name="Record").click()
        expect(page.get_by_role("alert")).to_be_in_viewport()


def test_back_after_typing_real_dice_shows_the_table(signed_in):
    page = signed_in("referee")
    table = Table.open(page, "Ambush", "Ripples", real_dice=True)
    table.add(characters=["Ysolde"], npcs={"Bandit": 1})
    table.move("Begin a conflict", dice=[int(face) for face in "2298531779641"])
    for _ in range(2):
        assert page.go_back().request.method == "GET"
        expect(table.turn).to_be_visible()
