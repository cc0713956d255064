"""Ysolde (Robin's, White) against Marrow (Kit's, Black), who knows the Dragon."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.arranging import api, open_duel, sign_in_as
from tests.browser.axe import problems
from tests.browser.chromium import LAPTOP
from tests.browser.router import Router
from tests.browser.steps import Board, fill, press

pytestmark = pytest.mark.browser


@pytest.fixture
def wifi(demo):
    with Router(demo) as router:
        yield router


@pytest.fixture
def sit(demo, wifi, signed_in, device):
    def on(**terms):
        staff = signed_in("staff", LAPTOP)
        path = open_duel(staff, "Ysolde", "Marrow", **terms)
        white, black = signed_in("player"), sign_in_as(staff, "Kit", device(), wifi.url)
        for page, origin in ((white, demo.url), (black, wifi.url), (staff, demo.url)):
            page.goto(origin + path)
        return Board(white), Board(black), Board(staff)

    return on


def summon(board, formula, square):
    expect(board.situation).to_contain_text("Your turn")
    board.in_hand(formula).tap()
    board.expect(square, "possible")
    board.tap(square)
    board.expect(square, formula)


def answer(board, word):
    board.page.locator("#notices").get_by_role("button", name=word).click()
    board.settle()


def lose_reply(route, board):
    route.fetch()
    expect(board.situation).to_have_text("Black to move.")
    route.abort()


def milliseconds(board):
    return api(board.page, f"duels/{board.page.url.split('/')[-2]}/")["clock"]


def test_a_clocked_duel_outlasts_a_dropped_connection_and_a_restart(sit, demo, wifi, device):
    white, black, staff = sit(clock_seconds=600, increment_seconds=5, stake_amount=3)
    spectator = Board(sign_in_as(staff.page, "Sam", device(), demo.url))
    spectator.page.goto(white.page.url)
    staff.page.close()
    assert black.square("e8").bounding_box()["y"] > black.square("e1").bounding_box()["y"]
    where_it_began = white.square("a1").bounding_box()

    expect(black.in_hand("Dragon")).to_be_visible()
    asked = []
    black.page.on("request", lambda request: asked.append(request.url))
    summon(white, "Djinn", "e2")
    for board in (black, spectator):
        expect(board.page.locator("#reveal")).to_contain_text(re.compile("Ysolde.*Djinn", re.S))
    summon(black, "Hound", "d7")
    expect(white.situation).to_contain_text("Your turn")
    white.in_hand("Salamander").scroll_into_view_if_needed()
    expect(white.in_hand("Salamander")).to_have_accessible_name("Salamander, costs 4, 2 left")
    white.drag(white.in_hand("Salamander"), "a2")
    white.expect("a2", "Salamander")
    summon(black, "Wisp", "e7")
    white.press("I am done")
    summon(black, "Imp", "f7")
    black.press("I am done")
    expect(white.situation).to_have_text("Your move.")
    assert problems(white.page) == []
    assert any(url.endswith("?hand=black") for url in asked)
    assert not any("/hands/" in url for url in asked)

    wifi.drop()
    expect(black.page.get_by_text("No connection")).to_be_visible()
    white.drag(white.square("a2"), "a4")
    for board in (white, spectator):
        board.expect("a4", "Salamander")
    black.expect("a4", "empty")
    before = milliseconds(white)["black"]
    time.sleep(1)
    wifi.restore()
    black.expect("a4", "Salamander")
    assert milliseconds(white)["black"] <= before - 1000

    before, killed_at = milliseconds(white)["black"], time.monotonic()
    demo.kill()
    time.sleep(2)
    demo.start()
    for board in (white, black, spectator):
        expect(board.page.get_by_text("No connection")).to_be_hidden()
    charged = before - milliseconds(white)["black"]
    assert charged < (time.monotonic() - killed_at - 2) * 1000

    white.tap("e2", "f5")
    white.expect("f5", "your next move")
    black.tap("h8", "h7")
    for board in (white, black, spectator):
        expect(board.situation).to_have_text("White wins by checkmate.")
        expect(board.page.locator("#stake")).to_contain_text("burned 3 Fatigue")
        assert board.seconds("Black") == milliseconds(white)["black"] // 1000
    assert white.square("a1").bounding_box() == where_it_began

    spectator.press("One back")
    spectator.expect("e2", "Djinn")
    spectator.press("To the start")
    spectator.expect("e2", "empty")
    spectator.press("Back to now")
    spectator.expect("f5", "Djinn")
    for board in (white, spectator):
        assert "Dragon" not in board.page.content()
    # Ysolde also knows the Nightmare, and the whole of Black's traffic has no word of it.
    signs = (b"event: change", b"Djinn", b"Nightmare", b'"NMR"')
    assert [sign in wifi.traffic for sign in signs] == [True, True, False, False]


@pytest.mark.thorough
def test_offers_a_call_a_shared_phone_and_a_flag(sit):
    white, black, referee = sit(tradition="running", clock_seconds=600)
    white.page.route("**/actions/*", lambda route: lose_reply(route, white), times=2)
    white.tap("e2", "e4")
    expect(white.verdict).to_have_text("White's pawn on e2 moves to e4.")
    summon(black, "Wisp", "a8")
    white.press("Take back")
    answer(black, "Accept")
    white.expect("e2", "White's pawn")
    expect(black.page.locator("#seat-black")).to_contain_text("Budget 38/38")
    black.press("Draw")
    answer(white, "Decline")
    white.press("Recess")
    answer(black, "Accept")
    expect(white.situation).to_have_text("In recess.")
    referee.press("Resume")

    black.page.get_by_text("Call a referee, and more").click()
    press(black.page, "Play on one device")
    black.press("Use the device of Ysolde Varrow")
    expect(white.in_hand("Djinn")).to_have_count(0)
    white.tap("d2", "d4")
    expect(white.situation).to_have_text("Black to move.")
    assert "Dragon" not in white.page.content()
    press(white.page, "Open Black's hand")
    white.choose("Dragon")
    white.tap("d6")
    expect(white.verdict).to_contain_text("cannot go on d6")
    assert "Dragon" not in white.page.content()
    white.tap("d8")
    white.expect("d8", "Black's Dragon")

    press(black.page, "Call a referee")
    fill(black.page, {"Where you are, and why": "By the <b>fire</b>"})
    black.press("Call")
    expect(referee.page.locator("#notices")).to_contain_text("By the <b>fire</b>")
    answer(referee, "I am here")

    pieces = {"a1": "white wizard", "h8": "black wizard", "b7": "white pawn", "h7": "black pawn"}
    duel = f"duels/{white.page.url.split('/')[-2]}/"
    pieces |= {"e3": "white pawn", "d4": "white pawn", "c5": "black pawn"}
    black.press("Stop sharing")
    after = api(referee.page, duel)["number"]
    api(referee.page, f"{duel}position/", {"after": after, "position": {"pieces": pieces}})
    white.expect("b7", "White's pawn")
    white.square("b7").click()
    white.square("b8").click()
    white.choose("Phoenix")
    referee.expect("b8", "Phoenix")
    white.drag(white.square("e3"), "d4")
    black.expect("b8", "Phoenix")
    black.tap("c5", "d4")
    black.expect("d4", "White's pawn, last move")

    press(white.page, "Resign")
    black.page.get_by_label("Keep my hand covered").check()
    press(black.page, "Open Black's hand")
    expect(black.page.get_by_role("dialog")).to_contain_text("Dragon")
    press(referee.page, "Add time")
    referee.page.get_by_label("Black: Marrow").check()
    fill(referee.page, {"Seconds": str(4 - milliseconds(white)["black"] // 1000)})
    referee.press("Change the clock")
    expect(white.page.get_by_role("alert")).to_have_text("Meanwhile: White wins by the clock.")
    expect(black.page.get_by_role("dialog")).to_have_count(0)


def test_a_board_fetches_the_other_sides_actions_and_not_its_own(sit):
    white, black, _ = sit()
    summon(white, "Djinn", "e2")
    summon(black, "Hound", "d7")
    white.expect("d7", "Hound")
    numbers, duel = [], f"/duels/{white.page.url.split('/')[-2]}/?hand=white"
    white.page.on("response", lambda got: got.url.endswith(duel) and numbers.append(got))
    # However slow the reply, the board goes on waiting for it.
    white.page.clock.install()
    white.page.clock.pause_at(time.time() + 1)
    summon(white, "Salamander", "a2")
    summon(black, "Wisp", "e7")
    white.expect("e7", "Wisp")
    assert [got.json()["number"] for got in numbers] == [4]
