import pytest
from playwright.sync_api import expect

from tests.browser.axe import problems
from tests.browser.reviewing import find_blunder, open_review, try_the_best_instead
from tests.browser.steps import Board, follow, press

pytestmark = pytest.mark.browser

ACTIONS = ("GAR@a2", "GAR@b7", "done", "done", "a2a3", "e8e7", "a3b3", "b7b3")


def test_a_blunder_is_found_on_a_phone_and_another_move_is_tried(signed_in):
    page = signed_in("referee")
    board = Board.start(page, "Gudrun", "Marrow")
    for action in ACTIONS:
        board.type(action)
    press(page, "Draw")
    board.press("Both agree")

    board = open_review(page)
    find_blunder(page, "This left the Gargoyle on b3 to be taken.")
    board.expect("b3", "White's Gargoyle, last move, named in the verdict")
    expect(page.locator("#log [aria-current]")).to_have_text("GARb3??")
    assert problems(page) == []

    try_the_best_instead(page).expect("b7", "Black's Gargoyle")
    assert problems(page) == []
    follow(page, "Back to the review")
    expect(page.locator("#log [aria-current]")).to_have_text("Ke7")
    page.get_by_role("img", name="Who stood better").click(position={"x": 1, "y": 20})
    board.expect("a2", "empty")
    board.expect("b7", "empty")
