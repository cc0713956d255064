import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP
from tests.browser.steps import Board, fill, follow, press, show

pytestmark = pytest.mark.browser


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def test_a_duel_is_refereed_by_keyboard_and_spoken(signed_in):
    page = signed_in("referee", LAPTOP)
    board = Board.start(page, "Marrow", "Brannoch", "Running")
    page.get_by_role("link", name="More").focus()
    keys(page, "Tab", "ArrowUp", "Enter")
    expect(page.locator(":focus")).to_have_accessible_name("e2, White's pawn, selected")
    spoken = page.get_by_role("status")
    expect(spoken).to_contain_text("White's pawn on e2 can go to e3, e4.")
    keys(page, "ArrowUp", "ArrowUp", "Space")
    expect(spoken).to_contain_text("Legal. White's pawn on e2 moves to e4.")
    expect(page.locator(":focus")).to_have_accessible_name("e4, White's pawn, last move")

    keys(page, "Tab", "Enter")
    expect(page.get_by_role("dialog").locator(":focus")).to_contain_text("Imp")
    keys(page, "Enter")
    expect(page.locator(":focus")).to_have_accessible_name("a8, empty, possible")
    keys(page, "Enter")
    expect(spoken).to_contain_text("Black summons the Imp on a8.")

    board.press("Flip")
    assert board.square("h1").bounding_box()["y"] < board.square("h8").bounding_box()["y"]
    board.square("e4").focus()
    keys(page, "ArrowUp", "ArrowRight")
    expect(page.locator(":focus")).to_have_accessible_name("d3, empty")


def test_an_unlogged_game_is_set_up_asked_about_and_carried_on(signed_in):
    page = signed_in("referee")
    board = Board.start(page, "Marrow", "Brannoch", button="It is under way: set up the position")
    assert "Dragon" not in page.content()
    board.press("Clear the board")
    board.tap("e1", "e6")
    board.press("White's pawn")
    board.tap("b7")
    board.press("White's grimoire…")
    board.press("White's Dragon")
    board.tap("e7")
    expect(board.verdict).to_contain_text("Not yet.")
    page.get_by_label("Black to act").check()
    expect(board.verdict).to_contain_text("White wins by checkmate.")
    board.tap("e7")
    page.get_by_label("White to act").check()
    board.press("Carry on from here")
    expect(board.situation).to_have_text("White to move.")
    assert "Dragon" not in page.content()

    page.get_by_label("Ask, don't play").check()
    board.tap("e6", "e7")
    expect(board.verdict).to_contain_text("Illegal.")
    board.square("b7").click()
    board.square("b8").click()
    expect(page.get_by_role("dialog")).to_contain_text("White's pawn becomes")
    assert "Dragon" not in page.content()
    press(page, "Uncover White's choices")
    board.choose("Dragon")
    expect(board.verdict).to_contain_text(re.compile("Legal, not played.*wins by checkmate"))
    expect(board.square("b8")).to_have_accessible_name(re.compile("empty"))
    board.press("Play it")
    expect(board.situation).to_have_text("White wins by checkmate.")


def test_endings_and_take_backs_reach_a_spectator(signed_in):
    page, spectator = signed_in("referee"), signed_in("player")
    board = Board.start(page, "Marrow", "Brannoch", "Running")
    spectator.goto(page.url)
    expect(spectator.get_by_role("button", name="Take back")).to_have_count(0)

    press(page, "Resign")
    board.press("Black resigns: Brannoch")
    expect(Board(spectator).situation).to_have_text("White wins by resignation.")
    board.press("Take back")
    press(page, "Draw")
    board.press("Both agree")
    expect(board.situation).to_have_text("Drawn by agreement.")

    press(page, "Ruling")
    page.get_by_label("Black wins").check()
    fill(page, {"Reason, which everyone will see": "<b>White</b> used a spell"})
    board.press("Give the ruling")
    expect(Board(spectator).verdict).to_contain_text("(Quinn): <b>White</b> used a spell")


def test_a_lost_reply_counts_once_and_a_stale_board_catches_up(signed_in, demo):
    page, other = signed_in("referee"), signed_in("staff")
    board = Board.start(page, "Marrow", "Brannoch")
    other.goto(page.url)
    other.route(re.compile(r"/api/.*/duels/[^/]+/$"), lambda route: route.abort())

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/actions/", lose_the_reply, times=1)
    board.press("White is done")
    expect(board.verdict).to_have_text("Legal. White is done summoning.")
    expect(board.situation).to_have_text("Black summons, or is done.")

    expect(other.get_by_text("No connection")).to_be_visible()
    Board(other).press("White is done")
    expect(Board(other).verdict).to_contain_text("The game has moved on")
    other.unroute_all()
    expect(Board(other).situation).to_have_text("Black summons, or is done.")

    demo.kill()
    board.type("imp@a7")
    expect(board.verdict).to_contain_text("The laptop did not answer")
    expect(page.get_by_label("Type a move")).to_have_value("imp@a7")


def test_a_second_tap_on_the_pad_lands_on_nothing(signed_in):
    page = signed_in("player")
    page.get_by_text("Add Fatigue").tap()
    page.get_by_role("button", name="2 Fatigue", exact=True).dblclick()
    expect(page.get_by_role("heading", name="15 available bones")).to_be_visible()
    show(page, "History")
    follow(page, "All of it")
    expect(page.get_by_text("+2 Fatigue")).to_have_count(1)


def test_a_bounced_tap_ends_one_muster_and_a_corrected_summon_is_not_charged(signed_in):
    page, other = signed_in("referee"), signed_in("staff")
    board = Board.start(page, "Marrow", "Brannoch")
    other.goto(page.url)
    board.type("steed@b2")
    page.get_by_role("button", name="Black is done").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 250) }"
    )
    page.wait_for_timeout(700)
    expect(board.situation).to_have_text("White summons, or is done.")

    board.press("Set up")
    board.press("White's grimoire…")
    board.press("White's Golem")
    board.tap("b2")
    expect(page.locator("#seat-white")).to_contain_text("Budget 23/28")
    Board(other).type("imp@a2")
    board.press("Carry on from here")
    expect(board.verdict).to_contain_text("Meanwhile: White summons the Imp on a2.")
    board.press("Carry on from here")
    expect(Board(other).square("b2")).to_have_accessible_name("b2, White's Golem")
