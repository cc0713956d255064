import pytest

from tests.browser.steps import Board, press

pytestmark = pytest.mark.browser

MUSTER = ["GAR@a2", "GAR@b7", "GAR@h2", "GAR@g7", "done", "done"]


def test_a_blunder_is_found_on_a_phone_and_another_move_is_tried(signed_in):
    page = signed_in("referee")
    board = Board.start(page, "Sunniva", "Mirelle")
    for action in (*MUSTER, "a2a3", "e8e7", "a3b3", "b7b3"):
        board.type(action)
    press(page, "End the duel")
    page.pause()
