import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import fill, follow, press

pytestmark = pytest.mark.browser


def test_a_referee_runs_a_knockout_while_a_player_follows_it_live(signed_in, demo):
    referee, player = signed_in("referee"), signed_in("player")
    referee.goto(f"{demo.url}/c/demo/duels/tournaments/")
    follow(referee, "New tournament")
    fill(referee, {"Name": "The Midnight Cup"})
    referee.get_by_label("Knockout").check()
    press(referee, "Open for entries")
    expect(referee.get_by_text("Nobody has entered")).to_be_visible()

    player.goto(referee.url)
    press(player, "Enter Ysolde Varrow")
    follow(referee, "Enter duelists")
    for name in ("Ilse of Tallow Fen", "Fenn Two-Coats", "Pim Candlewick"):
        referee.get_by_label(name).check()
    press(referee, "Enter")
    follow(referee, "Pair the first round")
    expect(referee.get_by_text("of these cannot open")).to_be_visible()
    press(referee, "Confirm the pairings")
    expect(player.locator(".prospect")).to_contain_text("Semi-finals, board")
    expect(player.get_by_role("link", name="Open your duel")).to_be_visible()

    def ysolde_wins():
        game = referee.locator(".game", has_text="Ysolde Varrow")
        seat = game.locator(".seat-line", has_text="Ysolde Varrow")
        colour = seat.get_by_role("img").get_attribute("aria-label")
        game.get_by_role("button", name=f"{colour} won").click()
        expect(game).to_contain_text("Played")

    ysolde_wins()
    press(referee, "White won")
    follow(referee, "Pair the next games")
    press(referee, "Confirm the pairings")
    expect(player.locator(".prospect")).to_contain_text("Final, board 1")
    ysolde_wins()
    expect(player.locator(".champion")).to_have_text("Ysolde Varrow wins")


def test_a_referee_keeps_two_apart_and_swaps_a_pairing(signed_in, demo):
    page = signed_in("referee")
    page.goto(f"{demo.url}/c/demo/duels/tournaments/")
    page.get_by_role("link", name="The Tallow Fen Open").click()
    waiting = page.locator(".game", has_text="Ysolde Varrow").locator(".seat-line bdi")
    expect(waiting).to_have_count(2)
    white, black = waiting.all_inner_texts()

    def choose(*names):
        for label, name in zip(("One duelist", "The other"), names, strict=True):
            select = page.get_by_label(label)
            option = select.locator("option", has_text=re.compile(f"^{name}"))
            select.select_option(option.get_attribute("value"))

    follow(page, "Swap two")
    choose(white, black)
    press(page, "Swap them")
    expect(waiting).to_have_text([black, white])
    follow(page, "Keep apart (1)")
    choose(white, black)
    press(page, "Keep them apart")
    expect(page.get_by_text("are paired already")).to_be_visible()
    follow(page, "Back")
    expect(page.get_by_text("These two are to be kept apart")).to_be_visible()
