"""Retake the README's screenshots from a fresh demo: `uv run python -m scripts.screenshots`."""

import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.arranging import api
from tests.browser.battle_steps import Field
from tests.browser.chromium import LAPTOP, PHONE, launch
from tests.browser.steps import Board, follow, press
from tests.server import Server

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
DUEL = "DJI@e2 HOU@d7 SAL@a2 WIS@e7 PHO@c2 IMP@f7 GOL@g2 RAM@b7 done done a2a4 h8h6"


def sign_in(browser: Browser, server: Server, role: str, device: dict[str, Any]) -> Page:
    page = browser.new_context(**device, reduced_motion="reduce").new_page()
    page.goto(server.demo_link(role))
    page.wait_for_url("**/c/demo/**")
    return page


def save(page: Page, name: str) -> None:
    page.wait_for_timeout(500)
    page.screenshot(path=IMAGES / f"{name}.png")


def show_scene(page: Page) -> None:
    follow(page, "More")
    follow(page, "Scenes")
    follow(page, "Over the rooftops")
    page.get_by_text("Latest", exact=True).click()
    page.evaluate("scrollTo(0, 0)")


def show_battle(page: Page, server: Server) -> None:
    """The dice are the server's, so it plays until there are both dots and a target to show."""
    terms = {"mode": "hill", "board": "pit", "budget": 6}
    ysolde = api(page, "characters/")["results"][0]["id"]
    battle = api(page, "arena/battles/computer/", {"character": ysolde, "terms": terms})
    page.goto(f"{server.url}/c/demo/arena/battles/{battle['id']}/")
    press(page, "Place the rest")
    page.locator("#round", has_text="Round").wait_for()
    field = Field(page)
    while not (seen := field.wait())["isOver"]:
        if page.locator("#cells:has(.dot):has(.target)").count():
            page.locator(".callout").last.wait_for(state="detached")
            return
        field.charge(seen)
    raise SystemExit("The battle ended with nothing to show. Run this again.")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data", "--demo") as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        player = sign_in(browser, server, "player", PHONE)
        player.get_by_text("Add Fatigue").click()
        save(player, "sheet")
        player.get_by_role("radio", name="Grimoire").check()
        player.locator("#parts").evaluate("parts => parts.scrollIntoView()")
        save(player, "grimoire")
        player.get_by_role("radio", name="Play").check()
        show_scene(player)
        save(player, "scene")
        show_battle(player, server)
        save(player, "arena")

        referee = sign_in(browser, server, "referee", PHONE)
        board = Board.start(referee, "Ysolde", "Brannoch")
        for action in DUEL.split():
            board.type(action)
        referee.evaluate("document.activeElement.blur()")
        board.tap("a4", "a8")
        save(referee, "illegal-move")

        laptop = sign_in(browser, server, "staff", LAPTOP)
        laptop.goto(referee.url)
        Board(laptop).tap("e2", "f5")
        Board(laptop).tap("f5")
        save(laptop, "checkmate")


if __name__ == "__main__":
    main()
