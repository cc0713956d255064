import re

import pytest
from playwright.sync_api import expect

from tests.browser.arranging import sign_in_as
from tests.browser.axe import problems
from tests.browser.chromium import LAPTOP
from tests.browser.steps import follow, press

pytestmark = pytest.mark.browser

COUNT_TAPS = 'addEventListener("pointerdown", () => countTap(), true)'


def test_two_phones_go_from_a_challenge_to_the_board(signed_in):
    ysolde, sunniva = signed_in("player"), signed_in("staff")
    expect(ysolde.get_by_text("Add Fatigue")).to_be_in_viewport(ratio=1)
    ysolde.locator("#more-alerts summary").click()
    expect(ysolde.get_by_role("link", name="Challenged by Fenn")).to_be_visible()
    sunniva.goto(sunniva.url.split("/c/")[0] + "/c/demo/duels/challenges/new/")
    sunniva.get_by_label("Whom do you challenge?").select_option(label="Ysolde Varrow")
    press(sunniva, "Send the challenge")
    next_step = sunniva.locator("#next-step")
    expect(next_step).to_have_text("Ysolde Varrow must set the terms.")

    follow(ysolde, "Challenged by Sunniva Reed")
    press(ysolde, "Use mana: 8")
    expect(sunniva.locator("#pool-warning")).to_contain_text("differ by 12")
    follow(ysolde, "Set the terms")
    ysolde.get_by_label("Another clock").check()
    ysolde.get_by_label("Minutes each", exact=True).fill("7")
    ysolde.get_by_label("Level both budgets").check()
    press(ysolde, "Offer these terms")
    expect(next_step).to_have_text("Sunniva Reed must accept the terms.")
    expect(sunniva.locator("#terms")).to_contain_text("7 minutes each")
    expect(sunniva.locator("#pool-warning")).to_have_count(0)
    press(sunniva, "Accept the terms")

    card = ysolde.get_by_label("Fatigue on your paper card")
    expect(card).to_have_value("7")
    card.fill("9")
    press(sunniva, "Confirm and join")
    expect(ysolde.locator("#next-step")).to_have_text("Ysolde Varrow must confirm their Fatigue.")
    assert problems(ysolde) == []
    press(ysolde, "Confirm and join")
    expect(ysolde.locator("#praxis")).to_contain_text("15 available")
    press(sunniva, "Open the duel")
    for phone in (ysolde, sunniva):
        expect(phone).to_have_url(re.compile(r"/duels/[0-9a-f-]{36}/"))
        expect(phone.get_by_role("gridcell")).to_have_count(64)
    assert ysolde.url == sunniva.url


def test_two_players_start_a_friendly_in_three_taps(demo, signed_in, device):
    ysolde = signed_in("player")
    marrow = sign_in_as(signed_in("staff", LAPTOP), "Kit", device(), demo.url)
    taps = []
    for phone in (ysolde, marrow):
        expect(phone.locator("#sheet")).to_be_visible()
        phone.expose_function("countTap", lambda: taps.append(1))
        phone.add_init_script(COUNT_TAPS)
        phone.evaluate(COUNT_TAPS)

    ysolde.get_by_role("link", name="Play a friendly duel").tap()
    expect(ysolde.get_by_label("Find an opponent")).to_be_visible()
    ysolde.wait_for_load_state()
    assert problems(ysolde) == []
    ysolde.get_by_role("button", name="Marrow the Patient").tap()
    expect(ysolde.locator("#next-step")).to_have_text("Marrow the Patient must accept the terms.")
    expect(marrow.locator("#sheet")).to_contain_text("Ysolde Varrow offers a friendly duel")
    assert problems(marrow) == []
    marrow.get_by_role("button", name="Accept and play").tap()

    expect(marrow.locator("#situation")).to_contain_text("Your turn")
    expect(ysolde.locator("#verdict")).to_contain_text("The Praxis opens the duel.")
    assert ysolde.url == marrow.url
    assert len(taps) == 3
