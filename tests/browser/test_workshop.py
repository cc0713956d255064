import pytest
from playwright.sync_api import expect

from tests.browser.steps import fill, press

pytestmark = pytest.mark.browser


def test_designing_a_formula(signed_in, demo):
    page = signed_in("staff")
    page.goto(f"{demo.url}/c/demo/workshop/new/")
    movement = page.get_by_label("Movement", exact=True)

    # Taps write the notation, and so do keys.
    press(page, "2 forward, 1 right")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    expect(movement).to_have_value("FN")
    press(page, "Undo")
    expect(movement).to_have_value("N")

    # A tap adds to a well-known piece, and Undo goes back past both.
    page.get_by_text("Start from a well-known piece", exact=True).click()
    press(page, "Rose")
    expect(page.get_by_role("button", name="3 forward, 3 right: path that bends")).to_be_visible()
    press(page, "1 forward")
    expect(movement).to_have_value("WqN")
    press(page, "Undo")
    press(page, "Undo")
    expect(movement).to_have_value("N")

    # The late reply to a tap loses to what was typed since, and typing draws the marks.
    held = []
    page.route("**/preview/*tool=*", lambda route: held.append(route))
    with page.expect_request("**/preview/*tool=*"):
        press(page, "1 forward")
    movement.fill("(4,0)")
    held.pop().continue_()
    press(page, "Far: forward and right")
    expect(page.get_by_role("button", name="4 forward: leap")).to_be_visible()
    expect(movement).to_have_value("(4,0)")

    expect(page.get_by_role("list", name="Warnings")).to_contain_text("at most 4 squares")
    press(page, "Apply the remedy")
    expect(movement).to_have_value("(4,0)mR2")

    press(page, "Enemy")
    press(page, "d5, empty, can go here")
    press(page, "Move it")
    press(page, "d6, empty")
    expect(page.get_by_text("It cannot go to d6.")).to_be_visible()
    press(page, "d8, empty, can go here")
    expect(page.get_by_role("button", name="d8, your summon")).to_be_visible()

    fill(page, {"Name": "Quillback"})
    expect(page.get_by_role("article")).to_contain_text("QUI")
    page.get_by_role("button", name="Use the suggested cost").click()
    press(page, "Save the formula")
    page.wait_for_url("**/formula/QUI/")
