"""From an empty laptop to checkmate, on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import problems
from tests.browser.steps import Board, fill, follow, press
from tests.server import Server

pytestmark = pytest.mark.browser
PASSWORD = "nine lanterns burning"


def found_campaign_and_add_staff(page, server):
    page.goto(server.setup_link)
    assert problems(page) == []
    fill(page, {"Name of the campaign": "Ammerlode", "Your name": "Olive"})
    fill(page, {"Username": "olive", "Password": PASSWORD})
    press(page, "Start the campaign")
    follow(page, "Characters")
    expect(page.get_by_text("No characters yet")).to_be_visible()
    for link in ("More", "Staff and players", "Add staff"):
        follow(page, link)
    fill(page, {"Name": "Stan", "Username": "stan", "Password": PASSWORD})
    press(page, "Add them")
    expect(page.get_by_text("They sign in as stan")).to_be_visible()


def make_character(page, name, player, bones, formulas):
    follow(page, "Characters")
    follow(page, "New character")
    fill(page, {"Character's name": name, "New player's name": player, "Bones": bones})
    press(page, "Create")
    follow(page, "Grant")
    for formula in formulas:
        page.get_by_label(formula).check()
    press(page, "Grant")
    expect(page.get_by_role("heading", name=formulas[0])).to_be_visible()


def spend(page, amount):
    page.get_by_text("Add Fatigue").tap()
    button = page.get_by_role("button", name=f"{amount} Fatigue", exact=True)
    # The worst case: the big number has been scrolled out of sight.
    button.evaluate("button => button.scrollIntoView()")
    button.tap()


def expect_bones(page, available):
    expect(page.get_by_role("heading", name=f"{available} available bones")).to_be_in_viewport()


def test_staff_sign_in_a_player_spends_and_a_duel_is_refereed_to_mate(tmp_path, device):
    with Server(tmp_path / "data") as server:
        found_campaign_and_add_staff(device(), server)

        staff = device()
        staff.goto(server.url)
        fill(staff, {"Username": "Stan", "Password": PASSWORD})
        press(staff, "Sign in")
        make_character(staff, "Brannoch", "Sam", "12", ["Hound"])
        make_character(staff, "Ysolde", "Robin", "22", ["Djinn", "Salamander"])
        press(staff, "Sign-in link")

        player = device()
        player.goto(staff.get_by_label("The same link").input_value())
        expect_bones(player, 22)
        spend(player, 8)
        expect_bones(player, 14)
        press(player.locator("#latest"), "Undo")
        expect_bones(player, 22)
        spend(player, 3)
        expect_bones(player, 19)

        board = Board.start(staff, "Ysolde", "Brannoch")
        where_it_began = board.square("a1").bounding_box()
        assert "Djinn" not in staff.content()
        board.summon("White", "Djinn", "e2")
        assert "Salamander" not in staff.content()
        board.summon("Black", "Hound", "d7")
        board.type("salamander @ a2")
        board.summon("Black", "Wisp", "e7")
        board.press("White is done")
        board.type("IMP@f7")
        board.press("Black is done")

        board.tap("a2")
        expect(staff.locator("#card")).to_contain_text("by hopping exactly one piece")
        assert board.marked("target") == ["a3", "a4", "a5", "a6", "a7", "b2", "c2", "d2"]
        board.tap("a8")
        expect(board.verdict).to_contain_text("Illegal. The Salamander on a2")
        expect(board.verdict).to_be_in_viewport()
        assert {"a2", "a8"} <= set(board.marked("lit"))
        board.tap("a2", "a4")
        board.tap("h8", "h7")
        assert board.square("a1").bounding_box() == where_it_began

        server.kill()
        server.start()
        staff.reload()
        board.tap("e2", "f5")
        expect(board.situation).to_have_text("White wins by checkmate.")
        assert board.marked("check") == ["e8", "f5"]

        player.reload()
        expect_bones(player, 19)
        follow(player, "Duels")
        expect(player.get_by_text("Ysolde wins by checkmate")).to_be_visible()
        assert "/setup/" not in server.output
