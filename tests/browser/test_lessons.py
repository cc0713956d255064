import pytest
from playwright.sync_api import expect

from tests.browser.axe import problems
from tests.browser.chromium import PHONE
from tests.browser.lesson_steps import (
    finish_lesson,
    lesson_board,
    open_lesson,
    open_lessons,
    solve_step,
)
from tests.browser.steps import follow

pytestmark = pytest.mark.browser
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


def expect_on_screen(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.98)


def test_a_learner_errs_tries_again_and_carries_on_later(signed_in):
    page = signed_in("referee", SMALL_PHONE)
    open_lessons(page)
    board = open_lesson(page, "The wizard and pawns")
    board.expect("e1", "White's wizard, arrow to e2")
    assert board.marked("goal") == ["e2"]

    board.tap("e1", "e4")
    expect(board.verdict).to_contain_text("Not quite. The wizard on e1 has no move that reaches e4")
    board.tap("e1", "d1")
    board.press("Start again")
    board.drag(board.square("e1"), "e2")
    expect(board.verdict).to_contain_text("Well done.")
    expect_on_screen(page, "#instruction", "#board", "#verdict", "#next")
    assert problems(page) == []

    board.press("Next")
    assert board.marked("goal") == ["c4", "d3", "d4"]
    page.reload()
    expect(page.locator("#step")).to_have_text("Step 2 of 4")
    finish_lesson(board)

    board = open_lesson(page, "The muster")
    expect_on_screen(page, "#instruction", "#board", "#hand", "#verdict", "#done", "#show-me")
    solve_step(board)
    follow(page, "All lessons")
    expect(page.get_by_role("link", name="The wizard and pawns")).to_contain_text("Done")
    expect(page.get_by_role("link", name="The muster")).to_contain_text("Begun")


def test_a_formulas_page_leads_to_its_lesson(signed_in):
    page = signed_in("staff", SMALL_PHONE)
    for link in ("More", "Formulas", "Salamander"):
        follow(page, link)
    follow(page, "Try it on the board")
    board = lesson_board(page, "Salamander")
    expect(page.locator("#instruction")).to_contain_text("The Salamander slides")

    finish_lesson(board)

    follow(page, "More lessons")
    expect(page.get_by_role("link", name="Salamander")).to_contain_text("Done")
