"""What people do in a scene, found by what the pages say.

table = Table.open(page, "The bridge", "Cortex", real_dice=True)
table.add(characters=["Ysolde"], npcs={"Thug": 2})
table.move("Strike", {"Target": "Thug 1", "Bonus": 2}, who="Ysolde", dice=[14, 3])
table.expect_story("hits")
"""

import re

from playwright.sync_api import expect

from tests.browser.steps import follow


def starting(words):
    return re.compile(rf"^\s*{re.escape(words)}".replace("/", r"\/"))


def answer(form, values):
    """Fill fields by their labels.

    A choice takes an option's label, and choices a list of them. A spread takes counts by
    option's label, and rows a list of such values. "More options" opens as needed.
    """
    for label, value in values.items():
        name = form.page.locator(":scope > :is(legend, label)").filter(
            has_text=re.compile(rf"^\s*{re.escape(label)}\s*$".replace("/", r"\/"))
        )
        question = form.locator(".question:not(.spare *)").filter(has=name).first
        kind = re.search(r"is-(\w+)", question.get_attribute("class"))[1]
        if question.evaluate("each => !!each.closest('.more-options:not([open])')"):
            form.get_by_text("More options").click()
        _ANSWERS[kind](question, value)


def _chip(question, label, *, unticked=False):
    """The first whose words are just these, or else begin with them. A bare die is "d8"."""
    chips = question.locator(".chip:not(:has(:checked))" if unticked else ".chip")
    parts = chips.evaluate_all(_CHIP_WORDS)
    words, names = [" ".join(each) for each in parts], [each[0] for each in parts]
    found = [n for n, each in enumerate(names) if each == label]
    found += [n for n, each in enumerate(words) if each.startswith(label)]
    assert found, f"{label!r} is not among {names}"
    return question.page.locator(f'[id="{chips.nth(found[0]).get_attribute("id")}"] input')


_CHIP_WORDS = """all => all.map(chip =>
  [...chip.querySelectorAll(chip.matches(".bare") ? "b" : "bdi, small")].map(n => n.textContent))"""


def _tick(question, labels):
    while question.locator(":checked").count():
        question.locator(":checked").first.click()
    for label in labels:
        _chip(question, label, unticked=True).check()


def _select(question, label):
    options = question.locator("option")
    texts = options.all_text_contents()
    found = [each for each in texts if each == label] + [t for t in texts if t.startswith(label)]
    assert found, f"{label!r} is not among {texts}"
    question.locator("select").select_option(label=found[0])


def _share(question, counts):
    for each in question.get_by_role("spinbutton").all():
        each.fill("0")
    for label, count in counts.items():
        question.get_by_role("spinbutton", name=starting(label)).first.fill(str(count))


def _add_rows(question, rows):
    for values in rows:
        question.locator("[data-add-row]").click()
        answer(question.locator(".one-row:not(.spare)").last, values)


_ANSWERS = {
    "text": lambda question, text: question.locator("input").fill(text),
    "number": lambda question, number: question.locator("input").fill(str(number)),
    "flag": lambda question, is_on: question.get_by_role("checkbox").set_checked(is_on),
    "choice": lambda question, label: _chip(question, label).check(),
    "choices": _tick,
    "menu": _select,
    "spread": _share,
    "rows": _add_rows,
}


class Table:
    """One person's page of a scene. For a player: `Table(page).visit(referees_table)`."""

    def __init__(self, page):
        self.page = page
        self.turn = page.locator("#turn")
        self.latest = page.locator("#latest .newest")
        self.story = page.locator("#story")
        self.refusal = page.get_by_role("alert")

    @classmethod
    def open(cls, page, title, system, values=None, *, real_dice=False):
        """From any page of the campaign. `values` are the system's own opening fields."""
        page.goto(re.match(r".*/c/[^/]+/", page.url)[0] + "scenes/")
        follow(page, "Open a scene")
        dice = "Real dice" if real_dice else "Bonecaster rolls"
        answer(page.locator("main form"), {"Title": title, "Rules": system, "Dice": dice})
        answer(page.locator("main form > .question:not(.moot)"), values or {})
        cls(page)._send(page.get_by_role("button", name="Open the scene"))
        return cls(page)

    def visit(self, other):
        self.page.goto(re.match(r".*/scenes/[^/]+/", other.page.url)[0])
        return self

    def add(self, characters=(), npcs=None, extras=None):
        """`npcs` are counts by template or stock name, and `extras` are traits by name."""
        page = self.page
        if not page.url.endswith("/cast/"):
            follow(page, "Add or remove")
        for name in characters:
            page.get_by_role("checkbox", name=starting(name)).first.check()
        if characters:
            self._send(page.get_by_role("button", name="Add the characters"))
        for kind, count in (npcs or {}).items():
            answer(page.get_by_role("form", name="NPCs"), {"Kind": kind, "How many": count})
            self._send(page.get_by_role("button", name="Add the NPCs"))
        for name, traits in (extras or {}).items():
            page.get_by_text("A one-off extra").click()
            answer(page.get_by_role("form", name="A one-off extra"), {"Name": name} | traits)
            self._send(page.get_by_role("button", name="Add the extra"))
        self._send(page.get_by_role("link", name="To the table"))

    def act_for(self, name):
        if not self.page.get_by_role("heading", name=f"For {name}").count():
            links = self.page.get_by_role("navigation", name="Act for").get_by_role("link")
            self._send(links.filter(has_text=starting(name)).first)

    def offered(self):
        """The labels of the moves on the page, folded ones too."""
        return self.page.locator(".move").evaluate_all("all => all.map(n => n.dataset.label)")

    def begin(self, label, values=None, *, who=None):
        """Pick a move and fill its form, which is returned. It waits for the move to be offered."""
        if who:
            self.act_for(who)
        form = self.page.locator(f'.move[data-label="{label}"]').first
        form.wait_for(state="attached")
        folded = form.locator("xpath=ancestor::details[not(@open)]/summary")
        pick = form.locator("xpath=preceding-sibling::label[1]/input")
        for each in (folded, pick):
            if each.count():
                each.click()
        answer(form, values or {})
        return form

    def move(self, label, values=None, *, who=None, dice=None, is_refused=False):
        """`dice` are real faces, in the order asked for, over as many handfuls as it takes."""
        form = self.begin(label, values, who=who)
        if dice and form.get_by_label("Real dice").count():
            form.get_by_label("Real dice").check()
        self._send(form.locator("button.primary"), is_refused)
        waiting = list(dice or [])
        while inputs := self.page.locator("[name=face]").all():
            asked = self.page.locator(".handful fieldset").inner_text()
            assert len(inputs) <= len(waiting), f"Too few dice for: {asked}"
            for each in inputs:
                each.fill(str(waiting.pop(0)))
            self._send(self.page.get_by_role("button", name="Use these dice"), is_refused)
        assert is_refused == bool(self.refusal.count())
        assert is_refused or not waiting, f"{label} did not roll {waiting}"

    def narrate(self, text):
        self.page.locator("#narration summary").click()
        self.page.get_by_label("Words for the story").fill(text)
        self._send(self.page.get_by_role("button", name="Add to the story"))

    def undo(self):
        self._send(self.page.locator("#undo button"))

    def close(self):
        self._send(self.page.get_by_role("button", name="Close the scene"))
        self.expect_over()

    def card(self, name):
        return self.page.get_by_role("article", name=starting(name)).first

    def expect_story(self, words):
        expect(self.story).to_contain_text(words)

    def expect_over(self):
        expect(self.turn).to_contain_text("The scene is over")

    def _send(self, control, may_be_refused=False):
        with self.page.expect_navigation():
            control.click()
        assert may_be_refused or not self.refusal.count(), self.page.locator(
            "[role=alert], .errorlist"
        ).all_inner_texts()
