import re

import pytest
from playwright.sync_api import expect

from tests.browser.arranging import open_duel, sign_in_as
from tests.browser.chromium import LAPTOP
from tests.browser.steps import Board, fill, follow, press, show

pytestmark = pytest.mark.browser
WORDS = "What does Ysolde Varrow do, or ask?"


@pytest.mark.thorough
def test_a_trapped_leaper_is_mended_researched_and_moved_in_a_duel(demo, signed_in, device):
    ysolde, staff = signed_in("player"), signed_in("staff", LAPTOP)
    follow(ysolde, "Open BGAs")
    follow(ysolde, "Start a project")
    follow(ysolde, "Draw a proposal")
    fill(ysolde, {"Name": "Marsh Vaulter", "Movement": "(4,0)"})
    trap = ysolde.locator("[data-code=few_squares]")
    expect(trap).to_be_visible()
    press(ysolde, "Apply the remedy")
    expect(trap).to_have_count(0)
    mended = ysolde.get_by_label("Movement", exact=True).input_value()
    press(ysolde, "Start the project")
    expect(ysolde.get_by_role("heading", name="The proposal")).to_be_visible()

    project = ysolde.url
    for week in (1, 2, 3):
        ysolde.goto(project)
        follow(ysolde, "Research it as Ysolde")
        fill(ysolde, {WORDS: f"Vaulting, week {week}"})
        if week == 1:
            lose_the_connection_and_the_page(ysolde)
            expect(ysolde.get_by_label(WORDS)).to_have_value("Vaulting, week 1")
        press(ysolde, "Send to staff")
        expect(ysolde.get_by_text("Sent to staff.")).to_be_visible()
    ysolde.goto(project)
    follow(ysolde, "Research it as Ysolde")
    ysolde.wait_for_load_state()
    expect(ysolde.get_by_label(WORDS)).to_have_value("")

    queue = f"{demo.url}/c/demo/downtime/queue/"
    staff.goto(queue)
    follow(staff, "Vaulting, week 1")
    follow(staff, "Shape the project")
    follow(staff, "Open it in the workshop")
    expect(staff.get_by_label("Movement", exact=True)).to_have_value(mended)
    press(staff, "Save the formula")
    press(staff, "Save")
    expect(staff.get_by_text("0 of 3 segments")).to_be_visible()
    staff.goto(queue)
    follow(staff, "Vaulting, week 1")
    for week in (1, 2, 3):
        expect(staff.locator("p.prose")).to_have_text(f"Vaulting, week {week}")
        staff.get_by_label("Accept", exact=True).check()
        press(staff, "Save" if week == 3 else "Save and open the next")

    follow(ysolde, "My sheet")
    card = ysolde.locator(".cards").get_by_role("heading", name="Marsh Vaulter")
    expect(ysolde.get_by_text("Not begun")).to_be_visible()
    show(ysolde, "Grimoire")
    expect(card).to_have_count(0)
    staff.get_by_role("button", name=re.compile("^Release")).click()
    expect(card).to_be_visible()

    duel = demo.url + open_duel(staff, "Ysolde", "Marrow")
    marrow = sign_in_as(staff, "Kit", device(), demo.url)
    for page in (ysolde, marrow):
        page.goto(duel)
    white, black = Board(ysolde), Board(marrow)
    white.in_hand("Marsh Vaulter").tap()
    white.tap("b2")
    black.expect("b2", "Marsh Vaulter")
    black.press("I am done")
    white.press("I am done")
    white.tap("b2", "b6")
    black.expect("b6", "Marsh Vaulter")


def lose_the_connection_and_the_page(page):
    page.wait_for_load_state()
    page.context.set_offline(True)
    press(page, "Send to staff")
    expect(page.get_by_text("The laptop did not answer")).to_be_visible()
    page.context.set_offline(False)
    page.goto(page.url)
