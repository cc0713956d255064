"""What people do on the battle page. Dice are the server's, so they play by a policy."""

import re

from playwright.sync_api import expect

from tests.browser.steps import centre

# It is this device's turn, or the end, and no request is under way.
READY = "#battle:not([aria-busy=true]):is(.our-turn, :has(#ending:not([hidden])))"
LOOK = """(ready) => {
  const battle = document.querySelector(ready);
  if (!battle) return null;
  const isOver = !document.getElementById("ending").hidden;
  const offers = [...battle.querySelectorAll("#cells :is(.dot, .target)")].map((cell) => {
    const box = cell.getBoundingClientRect();
    return { name: cell.ariaLabel, x: box.x + box.width / 2, y: box.y + box.height / 2 };
  });
  return { isOver, offers, left: document.getElementById("left").textContent };
}"""


def distance_to_enemy(offer):
    return int(re.search(r"(\d+) from", offer["name"])[1])


class Field:
    def __init__(self, page):
        self.page = page
        self.situation = page.locator("#situation")
        self.announcements = page.get_by_role("log")

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(name))

    def look(self):
        """None unless it is this device's turn, or the end."""
        return self.page.evaluate(LOOK, READY)

    def wait(self):
        self.page.locator(READY).wait_for()
        return self.look()

    def tap_twice(self, x, y):
        for _ in range(2):
            self.page.touchscreen.tap(x, y)

    def take(self, locator):
        locator.scroll_into_view_if_needed()
        self.tap_twice(*centre(locator))

    def charge(self, seen, *, by_keyboard=False):
        """One action: attack whoever is in range, else close in while an attack is left."""
        offers = [each for each in seen["offers"] if "leaves no attack" not in each["name"]]
        if "0 attacks" in seen["left"]:
            offers = []
        targets = [each for each in offers if each["name"].startswith("Attack")]
        if targets and by_keyboard:
            self.page.keyboard.press("t")
            expect(self.page.locator(":focus")).to_have_accessible_name(re.compile("% to hit"))
            self.page.keyboard.press("Enter")
        elif offers:
            best = targets[0] if targets else min(offers, key=distance_to_enemy)
            self.tap_twice(best["x"], best["y"])
        else:
            self.page.keyboard.press("e")
