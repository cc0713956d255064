"""Whole battles, on the smallest board and with motion reduced to keep them short."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.arranging import api, sign_in_as
from tests.browser.axe import problems
from tests.browser.battle_steps import Field
from tests.browser.chromium import LAPTOP, PHONE
from tests.browser.steps import centre, follow, press

pytestmark = pytest.mark.browser
STILL_PHONE = PHONE | {"reduced_motion": "reduce"}
MOST_ACTIONS = 500
NOTE_ANIMATIONS = """() => {
  const { animate } = Element.prototype;
  window.animated = [];
  Element.prototype.animate = function (frames, options) {
    animated.push(...Object.keys(frames[0] ?? frames));
    return animate.call(this, frames, options);
  };
}"""


def choose_terms(page, origin, door, *terms):
    page.goto(f"{origin}/c/demo/arena/")
    follow(page, door)
    for name in terms:
        page.get_by_role("radio", name=re.compile(name)).check()


def whoever_is_to_act(*fields):
    """None once each of them shows the end."""
    deadline = time.monotonic() + 15
    while time.monotonic() < deadline:
        looks = {field: field.look() for field in fields}
        if all(seen and seen["isOver"] for seen in looks.values()):
            return None
        for field, seen in looks.items():
            if seen and not seen["isOver"]:
                return field
        time.sleep(0.02)
    pytest.fail("The battle has stalled.")


def play_out(*fields, **how):
    for _ in range(MOST_ACTIONS):
        if not (field := whoever_is_to_act(*fields)):
            return
        if seen := field.look():
            field.charge(seen, **how)
    pytest.fail("The battle does not end.")


def test_bogles_and_runes_between_two_phones_outlast_a_restart(demo, signed_in, device):
    robin, staff = signed_in("player", STILL_PHONE), signed_in("staff", LAPTOP)
    sam = sign_in_as(staff, "Sam", device(STILL_PHONE), demo.url)
    staff.close()
    choose_terms(robin, demo.url, "Another player", "[Pp]it")
    robin.get_by_label("Opponent", exact=True).select_option(label="Brannoch")
    robin.get_by_label("Points for each side").fill("2")
    press(robin, "Next: the team")
    press(robin, "Send the challenge")
    robin.wait_for_url("**/challenges/**")
    sam.goto(robin.url)
    follow(sam, "Choose a team")
    sam.get_by_role("button", name="Accept").click()

    ysolde, brannoch = both = Field(robin), Field(sam)
    for field in both:
        expect(field.situation).to_contain_text("place a fighter")
    where_it_began = robin.get_by_role("grid").bounding_box()
    first = whoever_is_to_act(*both)
    # A thumb that lands short of the home zone, which is at the bottom, only picks the nearest dot.
    dot = first.button("^Place here").first
    (x, y), height = centre(dot), dot.bounding_box()["height"]
    assert y > centre(first.page.get_by_role("grid"))[1]
    first.page.touchscreen.tap(x, y - height)
    expect(first.page.locator(".token:visible")).to_have_count(0)
    press(first.page, "Place here")
    for field in both:
        expect(field.announcements).to_contain_text("takes the field")
        if field.button("Place the rest").is_visible():
            press(field.page, "Place the rest")
    for field in both:
        expect(field.page.locator("#round")).to_contain_text("Round 1")

    first = whoever_is_to_act(*both)
    second = brannoch if first is ysolde else ysolde
    rune = first.page.locator(".rune[aria-disabled=false]").first
    name = rune.locator("b").inner_text().split()[0]
    rune.tap()
    expect(second.announcements).to_contain_text(f"uses {name}.")
    assert second.look() is None
    assert problems(first.page) == []

    assert robin.get_by_role("grid").bounding_box() == where_it_began

    before = first.wait()
    demo.kill()
    expect(second.page.get_by_text("No connection")).to_be_visible()
    demo.start()
    for field in both:
        expect(field.page.get_by_text("No connection")).to_be_hidden()
    first.page.reload()
    assert first.wait() == before

    play_out(*both)
    verdicts = sorted(field.page.locator("#verdict").inner_text() for field in both)
    assert verdicts == ["Defeat", "Victory"]
    for field in both:
        expect(field.announcements).to_contain_text("is knocked out.")
        expect(field.page.locator("#gains")).to_contain_text(re.compile(r"\+\d+ experience"))
    follow(robin, "Rematch")
    expect(robin.get_by_label("Points for each side")).to_have_value("2")


@pytest.mark.thorough
def test_a_drafted_classic_battle_against_the_computer_partly_by_keyboard(demo, signed_in):
    page = signed_in("player", STILL_PHONE)
    choose_terms(page, demo.url, "The computer", "^Classic", "^Chieftain", "[Pp]it", "^Draft")
    press(page, "Next: the team")
    press(page, "Start the battle")
    field, keys = Field(page), page.keyboard
    for picked in range(3):
        field.wait()
        expect(page.locator("#standing-0")).to_have_text(f"{picked} picked")
        field.take(page.locator(".offer").first)

    expect(field.situation).to_have_text("Your turn: place a fighter")
    page.get_by_role("toolbar").get_by_role("button").first.focus()
    for key in ("Tab", "ArrowRight", "Enter"):
        keys.press(key)
    expect(field.button("Ysolde.* HP.*row 6, place 2")).to_be_visible()
    field.wait()
    press(page, "Place the rest")
    expect(field.situation).to_have_text("Your turn: name a chief")
    field.wait()
    for key in ("t", "c"):
        keys.press(key)
    expect(page.get_by_role("region", name="A fighter's card")).to_contain_text("Attack cost")
    keys.press("Enter")
    expect(field.announcements).to_contain_text("Ysolde Varrow names")

    play_out(field, by_keyboard=True)
    expect(page.locator("#verdict")).to_be_focused()
    expect(page.locator("#verdict")).to_have_text(re.compile("Victory|Defeat"))
    expect(field.announcements).to_contain_text(re.compile(r"hits .* for \d+\..* is knocked out\."))
    page.get_by_text("The log, with every roll").click()
    expect(page.locator("#log")).to_contain_text(re.compile(r"Damage \d"))
    assert problems(page) == []


@pytest.mark.thorough
def test_a_shared_device_shows_moves_to_a_spectator_until_one_side_concedes(demo, signed_in):
    page, onlooker = signed_in("player"), signed_in("referee", STILL_PHONE)
    terms = {"mode": "relic", "board": "pit", "budget": 1}
    battle = api(page, "arena/battles/guest/", {"terms": terms, "guest_name": "Wren"})
    field, watched = Field(page), Field(onlooker)
    for each in (page, onlooker):
        each.goto(f"{demo.url}/c/demo/arena/battles/{battle['id']}/")
    for _ in range(2):
        field.wait()
        field.button("^I am").tap()
        press(page, "Place the rest")
    expect(page.locator("#round")).to_have_text("Round 1")
    field.wait()
    if field.button("^I am").is_visible():
        field.button("^I am").tap()
    press(page, "End turn")
    expect(page.get_by_text("Pass to")).to_be_visible()
    expect(page.locator(".rune")).to_have_count(0)
    field.button("^I am").tap()
    expect(page.locator(".rune")).to_have_count(3)

    page.evaluate(NOTE_ANIMATIONS)
    field.take(page.locator("#cells .dot[data-cell='0,0']"))
    expect(watched.announcements).to_contain_text("picks up the relic")
    for each in (page, onlooker):
        expect(each.locator(".token .carried")).to_be_visible()
    assert "left" in page.evaluate("animated")
    expect(onlooker.locator(".dot, .rune, #end-turn:visible")).to_have_count(0)

    press(page, "Concede")
    press(page, "Robin concedes")
    for each in (page, onlooker):
        expect(each.locator("#verdict")).to_have_text("Wren wins")

    follow(onlooker, "The arena")
    follow(onlooker, "Brannoch against Tamsin Vey")
    onlooker.get_by_text("The log, with every roll").click()
    press(onlooker, "Show it from the start")
    expect(onlooker.locator("#log li").last).to_contain_text("deploys first")
