"""The referee's position editor."""

import pytest
from playwright.sync_api import expect

from tests.browser.arranging import open_duel
from tests.browser.steps import Board, follow

pytestmark = pytest.mark.browser


@pytest.fixture
def board(signed_in):
    """A referee's, with the editor open after a logged muster."""
    board = Board.start(signed_in("referee"), "Marrow", "Brannoch")
    for action in ("steed@b2", "done", "done"):
        board.type(action)
    board.press("Set up")
    return board


def test_a_position_from_the_middle_of_the_game_has_no_salute(board):
    board.tap("b2", "c4", "a8", "a5")
    board.press("Carry on from here")
    board.type("c4a5")
    expect(board.verdict).to_contain_text("Legal.")


def test_a_corrected_muster_keeps_the_salute_and_a_tick_by_hand_stands(board):
    salute = board.page.get_by_label("White's first move is still to come")
    board.tap("b2", "c2")
    expect(salute).to_be_checked()
    expect(board.verdict).to_contain_text("The salute binds White and Black.")
    board.tap("c2", "e3")
    expect(salute).not_to_be_checked()
    salute.check()
    board.tap("d8", "d5")
    board.press("Carry on from here")
    board.type("e3d5")
    expect(board.verdict).to_contain_text("Illegal.")


def test_a_half_logged_muster_is_over_once_pieces_have_moved(signed_in):
    board = Board.start(signed_in("referee"), "Marrow", "Brannoch")
    board.type("steed@b2")
    board.press("Set up")
    board.tap("b2", "c4")
    expect(board.verdict).to_have_text("As it stands: Black to move. The salute binds Black.")
    board.tap("a1", "a2")
    expect(board.verdict).to_have_text("As it stands: Black to move.")


def test_the_count_toward_fifty_moves_ends_with_a_pawn_move(board):
    count = board.page.get_by_label("Half-moves since")
    board.page.get_by_text("Summons cast").first.click()
    count.fill("99")
    board.press("Carry on from here")
    board.press("Set up")
    expect(count).to_have_value("99")
    board.tap("a1", "a4")
    expect(count).to_have_value("0")


def test_a_refusal_is_in_view_from_the_foot_of_the_editor(board):
    board.press("Remove pieces")
    board.tap("e1")
    board.page.get_by_text("Summons cast").first.click()
    board.page.get_by_role("button", name="Cancel").evaluate("button => button.scrollIntoView()")
    board.press("Carry on from here")
    expect(board.verdict).to_contain_text("White needs exactly one wizard")
    expect(board.verdict).to_be_in_viewport(ratio=1)


def test_the_clocks_of_a_game_on_wood_wait_for_the_referee(signed_in, demo):
    page = signed_in("staff")
    page.goto(demo.url + open_duel(page, "Ysolde", "Marrow", clock_seconds=600))
    board = Board(page)
    board.press("Set up")
    board.tap("a1", "a4")
    board.press("Carry on from here")
    expect(board.verdict).to_contain_text("The clocks wait.")
    expect(page.locator(".clock.running")).to_have_count(0)
    board.press("Start the clocks")
    expect(page.locator("#clock-white.running")).to_be_visible()
    expect(page.get_by_role("button", name="Start the clocks")).to_be_hidden()


def test_an_unsaved_position_outlasts_a_reload_and_back_until_it_is_cancelled(board):
    page = board.page
    board.tap("a8", "a5")
    board.press("White's grimoire…")
    board.press("White's Golem")
    board.tap("d4")
    page.get_by_label("Black to act").check()
    page.reload()
    board.expect("d4", "White's Golem")
    assert "Dragon" not in page.content()
    follow(page, "Duels")
    page.go_back()
    board.expect("a5", "Black's pawn")
    expect(page.get_by_label("Black to act")).to_be_checked()
    expect(page.locator("#seat-white")).to_contain_text("Budget 18/28")

    board.press("Cancel")
    page.reload()
    board.expect("a5", "empty")
