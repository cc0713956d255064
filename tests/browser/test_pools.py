import pytest
from playwright.sync_api import expect

from tests.browser.axe import problems
from tests.browser.chromium import LAPTOP
from tests.browser.steps import fill, follow, press

pytestmark = pytest.mark.browser


def test_a_payment_reaches_an_open_grid_which_then_keeps_what_was_typed(signed_in, demo):
    staff, player = signed_in("staff", LAPTOP), signed_in("player")
    staff.goto(f"{demo.url}/c/demo/overview/")
    follow(staff, "Edit the totals")
    silver = staff.get_by_label("Brannoch: Silver")
    before = int(silver.input_value())
    staff.get_by_label("Why").fill("Opening balances / spring")
    silver.fill("40")
    staff.keyboard.press("Enter")
    staff.keyboard.type("25")
    expect(staff.get_by_label("Brannoch: Character points")).to_have_value("25")

    follow(player, "Pay Silver to someone")
    player.get_by_label("Pay to").select_option(label="Brannoch")
    fill(player, {"Amount": "1"})
    press(player, "Pay")
    expect(player.get_by_text("Paid 1 Silver to Brannoch")).to_be_visible()

    press(staff, "Save the changes")
    expect(staff.get_by_role("alert")).to_contain_text(f"from {before} to {before + 1}")
    expect(staff.get_by_label("Brannoch: Character points")).to_have_value("25")
    assert problems(staff, may_thin_out=True) == []


def test_one_of_a_stack_is_used_up_out_of_range(signed_in):
    page = signed_in("player")
    page.locator("#parts").get_by_text("Items").click()
    stack = page.get_by_role("listitem").filter(has=page.get_by_label("Use Healing draught"))
    expect(stack.locator("[data-left]")).to_have_text("2")
    page.context.set_offline(True)
    press(page, "Use Healing draught")
    expect(stack).to_contain_text("1 (1 pending)")
    page.context.set_offline(False)
    expect(stack).not_to_contain_text("pending", timeout=20_000)
    expect(stack.locator("[data-left]")).to_have_text("1")
