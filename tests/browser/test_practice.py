import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import problems
from tests.browser.practice_steps import await_turn, play_it_anyway_and_resign, walk_into_a_warning
from tests.browser.steps import Board, follow, press

pytestmark = pytest.mark.browser


def test_one_tap_two_hints_and_a_take_back(signed_in):
    page = signed_in("referee")
    follow(page, "Duels")
    press(page, "Practise now")
    board = Board(page)
    expect(page.locator("#seat-black")).to_contain_text("The Beginner")
    expect(board.in_hand("Steed")).to_be_visible()
    board.press("Hint")
    expect(board.verdict).to_contain_text("Hint. Summon the")
    [square] = board.marked("hinted")
    board.tap(square)
    board.expect(square, "White's")
    await_turn(board, 2)
    board.press("I am done")
    expect(board.situation).to_have_text("Your move.")
    page.get_by_label("Warn me before a blunder").uncheck()
    board.settle()
    board.press("Hint")
    expect(board.verdict).to_contain_text("Hint. Move your")
    start, end = re.findall(r"\b[a-h][1-8]\b", board.verdict.inner_text())[:2]
    board.tap(start, end)
    expect(board.square(start)).not_to_have_accessible_name(re.compile("White's"))
    board.press("Take back")
    board.expect(start, "White's")
    page.reload()
    expect(board.situation).to_have_text("Your move.")
    expect(page.get_by_label("Warn me before a blunder")).not_to_be_checked()


def test_a_warning_is_heeded_and_then_ignored_and_the_duel_is_lost(signed_in):
    page = signed_in("referee")
    board, square = walk_into_a_warning(page)
    assert problems(page) == []
    board.press("Choose another")
    board.expect("b6", "White's Gargoyle")
    await_turn(board, 5)
    board.tap("b6", square)
    play_it_anyway_and_resign(board, square)
    assert problems(page) == []
    expect(page.get_by_role("link", name="Review this duel")).to_be_visible()
    expect(page.get_by_role("button", name="Stronger:")).to_be_hidden()
    press(page, "Gentler: the Dabbler")
    expect(page.locator("#seat-black")).to_contain_text("The Dabbler")
