"""What people do on the pages, found by what the pages say."""

import re

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def show(page, part):
    """Opens a part of a sheet. On a laptop, Play is always open."""
    page.get_by_role("radio", name=part, exact=True).check()


def fill(page, values):
    for label, value in values.items():
        page.get_by_label(label, exact=True).fill(value)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Board:
    def __init__(self, page):
        self.page = page
        self.verdict = page.locator("#verdict")
        self.situation = page.locator("#situation")

    @classmethod
    def start(cls, page, white, black, tradition="Arcane", button="Start the duel"):
        follow(page, "Duels")
        follow(page, "Quick board")
        for side, name in (("White", white), ("Black", black)):
            select = page.get_by_label(side, exact=True)
            select.select_option(
                select.locator("option", has_text=name).first.get_attribute("value")
            )
        page.get_by_label(tradition).check()
        press(page, button)
        expect(page.get_by_role("gridcell")).to_have_count(64)
        return cls(page)

    def square(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name},"))

    def tap(self, *squares):
        for name in squares:
            self.square(name).click()
        self.settle()

    def drag(self, source, square):
        """With a real finger: the browser may take it for a scroll, which a mouse never is."""
        finger = self.page.context.new_cdp_session(self.page)
        source.scroll_into_view_if_needed()
        (x, y), (to_x, to_y) = centre(source), centre(self.square(square))
        for step in range(6):
            point = {"x": x + (to_x - x) * step / 5, "y": y + (to_y - y) * step / 5}
            kind = "touchMove" if step else "touchStart"
            # The browser decides between drag and scroll by the last frame that it drew.
            self.page.evaluate("new Promise(requestAnimationFrame)")
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.settle()

    def in_hand(self, formula):
        return self.page.get_by_role("group", name="Your hand").get_by_role("button", name=formula)

    def seconds(self, side):
        minutes, seconds = self.page.get_by_label(f"{side}'s clock").inner_text().split(":")
        return int(minutes) * 60 + float(seconds)

    def expect(self, square, words):
        expect(self.square(square)).to_have_accessible_name(re.compile(words))

    def type(self, action):
        self.page.get_by_label("Type a move").fill(action)
        self.page.keyboard.press("Enter")
        self.settle()

    def press(self, name):
        button = self.page.get_by_role("button", name=name, exact=True)
        # A button rests after a tap, and a click that has to wait for it scrolls the page.
        expect(button).to_be_enabled()
        button.click()
        self.settle()

    def summon(self, side, formula, square):
        press(self.page, f"Open {side}'s hand")
        self.choose(formula)
        self.tap(square)
        expect(self.square(square)).to_have_accessible_name(re.compile(f"{side}'s {formula}"))

    def choose(self, formula):
        self.page.get_by_role("dialog").get_by_role("button", name=formula).click()
        self.settle()

    def settle(self):
        expect(self.page.locator("#duel")).not_to_have_attribute("aria-busy", "true")

    def marked(self, mark):
        squares = self.page.locator(f"#board .{mark}")
        return sorted(squares.evaluate_all("all => all.map(each => each.dataset.square)"))
