import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP
from tests.browser.steps import press

pytestmark = pytest.mark.browser


def test_one_button_prints_and_the_tallies_go_in_by_keyboard(signed_in, demo):
    page = signed_in("staff", LAPTOP)
    page.add_init_script("window.print = () => { document.title = 'Printing'; }")
    page.goto(f"{demo.url}/c/demo/print/")
    expect(page.get_by_text("The QR codes will not work on phones")).to_be_visible()
    press(page, "Print the event pack")
    expect(page).to_have_title("Printing")

    def cell(name, pool):
        return page.get_by_label(f"{name}: {pool} on paper")

    page.goto(f"{demo.url}/c/demo/tallies/")
    fatigue, mana = cell("Ysolde Varrow", "Fatigue"), cell("Ysolde Varrow", "Mana")
    phone = int(fatigue.get_attribute("data-phone"))
    page.keyboard.type(f"/ysolde var\n{phone + 2}\n=")
    expect(cell("Ysolde Varrow", "Stub of the ninth candle")).to_be_focused()
    row = page.get_by_role("row").filter(has_text="Ysolde Varrow")
    page.keyboard.type("\n" * (row.locator("[data-phone]").count() - 2))
    expect(page.get_by_label("Find a character or player")).to_be_focused()
    expect(mana).to_have_value(mana.get_attribute("data-phone"))
    page.keyboard.press("Backspace")
    fatigue.focus()
    for key in ("ArrowUp", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    expect(mana).to_be_focused()
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("Saved 2 tallies")).to_be_visible()

    expect(row).to_contain_text(f"disagree: {phone + 2} counts for now")
    row.get_by_label("Phone stands").check()
    press(page, "Save the tallies")
    expect(row).to_contain_text(f"{phone} counted")
