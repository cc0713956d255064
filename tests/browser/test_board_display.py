"""What a chess player expects to see around a board."""

import pytest
from playwright.sync_api import expect

from tests.browser.arranging import api, id_of, open_duel
from tests.browser.axe import problems
from tests.browser.chromium import LAPTOP
from tests.browser.steps import Board

pytestmark = pytest.mark.browser

CLIPPED = """hand => [...hand.children].filter((chip) => {
  const { left, right, bottom, width, height } = chip.getBoundingClientRect();
  const box = hand.getBoundingClientRect();
  return left < 0 || right > innerWidth || bottom > box.bottom + 1 || Math.min(width, height) < 44;
}).length"""


def test_moves_are_paired_and_captures_follow_a_step_back(signed_in):
    page = signed_in("referee", LAPTOP)
    board = Board.start(page, "Marrow", "Brannoch")
    for action in ("STE@b2", "done", "done", "b2c4", "d8d6", "c4d6"):
        board.type(action)
    rows = page.locator("#log li:not(.note)")
    expect(rows).to_have_text(["Muster", "STE@b2done", "done", "Play", "1STEc4d6", "2STExd6+"])
    captured = page.locator("#seat-white").get_by_role("img", name="Captured: pawn")
    expect(captured).to_be_visible()
    assert problems(page) == []

    board.press("d6: Black's pawn on d8 moves to d6.")
    board.expect("d6", "Black's pawn")
    expect(captured).to_have_count(0)
    expect(page.locator("#log [aria-current]")).to_have_text("d6")
    board.press("Back to now")
    expect(captured).to_be_visible()

    board.press("Take back")
    expect(captured).to_have_count(0)
    expect(page.locator("#log s")).to_contain_text("White's Steed on c4")


def test_a_hand_of_every_formula_shows_whole_on_a_narrow_phone(signed_in):
    staff, phone = signed_in("staff", LAPTOP), signed_in("player")
    codes = [each["code"] for each in api(staff, "formulas/")["results"]]
    api(staff, f"characters/{id_of(staff, 'characters', 'Ysolde')}/grimoire/", {"codes": codes})
    phone.set_viewport_size({"width": 360, "height": 740})
    phone.goto(phone.url.split("/c/")[0] + open_duel(staff, "Ysolde", "Marrow"))
    hand = phone.get_by_role("group", name="Your hand")
    expect(hand.get_by_role("button").nth(28)).to_be_visible()
    assert hand.evaluate(CLIPPED) == 0
