"""What the board says is about what was just done."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.arranging import open_duel
from tests.browser.steps import Board

pytestmark = pytest.mark.browser

SHORT_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def board(signed_in):
    """A referee's, with Black to answer e4."""
    board = Board.start(signed_in("referee"), "Marrow", "Brannoch", "Running")
    board.type("e2e4")
    expect(board.verdict).to_have_text("Legal. White's pawn on e2 moves to e4.")
    return board


def test_a_move_out_of_turn_is_refused_however_it_is_made(board):
    board.drag(board.square("d2"), "d4")
    expect(board.verdict).to_contain_text("Illegal.")
    refusal = board.verdict.inner_text()
    board.tap("d2")
    expect(board.verdict).to_contain_text("could go to d3, d4 on its turn")
    board.tap("d4")
    expect(board.verdict).to_have_text(refusal)
    # A look at one side's piece leaves the other's free to be picked up.
    board.tap("d2", "e7", "e5")
    expect(board.verdict).to_contain_text("Legal. Black's pawn")


def test_an_earlier_move_is_never_called_legal_again(board):
    latest = "Latest: White's pawn on e2 moves to e4."
    board.tap("e7", "e7")
    expect(board.verdict).to_have_text(latest)
    expect(board.verdict).to_have_attribute("data-tone", "plain")
    board.page.reload()
    expect(board.verdict).to_have_text(latest)

    board.press("One back")
    board.expect("e2", "pawn")
    board.type("e7e4")
    board.expect("e4", "pawn, last move, named in the verdict")


def test_no_verdict_stands_while_the_laptop_has_not_answered(board):
    held = []
    board.page.route("**/actions/", lambda route: held.append(route), times=1)
    board.square("e7").click()
    board.square("e5").click()
    expect(board.verdict).to_have_text("Waiting for the laptop…")
    board.square("d7").click()
    expect(board.verdict).to_have_text("Waiting for the laptop…")
    held[0].continue_()
    expect(board.verdict).to_contain_text("Legal. Black's pawn on e7")


def test_a_move_in_the_muster_or_after_the_end_is_refused(signed_in):
    board = Board.start(signed_in("referee"), "Marrow", "Brannoch")
    board.type("steed@b2")
    board.tap("b2", "c4")
    expect(board.verdict).to_contain_text("No piece moves until both sides are done")
    board.press("Resign")
    board.press("Black resigns: Brannoch")
    board.tap("b2", "c4")
    expect(board.verdict).to_contain_text("The duel is over")


@pytest.fixture
def clocked(signed_in, demo):
    page = signed_in("staff", SHORT_PHONE)
    path = open_duel(page, "Ysolde", "Marrow", tradition="running", clock_seconds=600)
    page.goto(demo.url + path)
    board = Board(page)
    board.tap("e2", "e4")
    expect(board.situation).to_have_text("Black to move.")
    return board


def test_the_notice_of_no_connection_leaves_the_far_clock_in_sight(clocked, demo):
    demo.kill()
    notice = clocked.page.locator("#not-live")
    expect(notice).to_be_visible()
    box, clock = notice.bounding_box(), clocked.page.get_by_label("Black's clock").bounding_box()
    assert box["x"] + box["width"] <= clock["x"]


def test_a_clock_that_shows_no_time_left_is_checked_with_the_server(clocked):
    # As when the laptop could save nothing for a while, and so counted no time.
    with clocked.page.expect_response(re.compile(r"/api/.*/duels/[^/]+/$")):
        clocked.page.evaluate(
            "() => { const now = performance.now.bind(performance);"
            " performance.now = () => now() + 700_000 }"
        )
    expect(clocked.page.get_by_label("Black's clock")).to_have_text(re.compile(r"^[89]:"))
