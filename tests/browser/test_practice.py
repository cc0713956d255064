import pytest
from playwright.sync_api import expect

from tests.browser.steps import Board, follow, press

pytestmark = pytest.mark.browser


def test_a_few_moves_against_the_novice_with_a_take_back(signed_in):
    page = signed_in("referee")
    follow(page, "Practice")
    page.get_by_label("Running").check()
    press(page, "Start practising")
    board, moves = Board(page), page.locator("#log button")
    board.in_hand("Steed").tap()
    board.tap("b1")
    expect(moves).to_have_count(3)
    expect(board.situation).to_contain_text("Your turn")
    board.tap("a2", "a3")
    expect(moves).to_have_count(5)
    board.press("Take back")
    expect(moves).to_have_count(3)
    board.expect("a2", "White's pawn")
    board.expect("b1", "White's Steed")
    board.tap("h2", "h3")
    expect(moves).to_have_count(5)
