"""Two volunteers and a queue."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP
from tests.browser.steps import fill, follow, press

pytestmark = pytest.mark.browser


def at_the_desk(page, demo):
    page.goto(f"{demo.url}/c/demo/desk/")
    return page


def heading(page, name):
    return page.get_by_role("heading", name=name, level=1)


def test_the_queue_by_keyboard_and_scanner_while_a_phone_watches(signed_in, demo):
    desk, gate = at_the_desk(signed_in("staff", LAPTOP), demo), signed_in("organiser")
    follow(at_the_desk(gate, demo), "Who is on site")
    robin_leaves = gate.get_by_role("button", name="Check out: Robin")

    desk.keyboard.type("EOW")
    expect(desk.locator("#matches a")).to_have_text([re.compile("Maja.*Éowa", re.S)])
    assert Axe().run(desk).response["violations"] == []
    desk.keyboard.press("ArrowDown")
    desk.keyboard.press("Enter")
    expect(heading(desk, "Maja")).to_be_visible()

    expect(desk.get_by_label("Next player")).to_be_focused()
    desk.keyboard.type("yso\n")
    expect(heading(desk, "Robin")).to_be_visible()
    sheet = desk.get_by_role("link", name="Sheet of Ysolde").get_attribute("href")
    expect(desk.get_by_label("Next player")).to_be_focused()
    desk.keyboard.press("ArrowDown")
    desk.keyboard.press("Enter")
    expect(desk.get_by_text("Checked in Robin.")).to_be_visible()
    expect(robin_leaves).to_be_visible()

    # A scan while a button has the focus must not press it.
    desk.get_by_role("button", name="Undo the check-in").focus()
    with desk.expect_navigation():
        desk.keyboard.type(f"http://192.168.8.2:8000/b/{sheet.split('/')[-2]}/\n")
    expect(heading(desk, "Robin")).to_be_visible()
    robin_leaves.click()
    press(desk, "Back on site")
    press(desk, "Undo the check-in")
    expect(desk.get_by_role("button", name="Check in as Ysolde Varrow")).to_be_visible()
    expect(gate.get_by_role("button", name=re.compile(": Robin"))).to_have_count(0)


def test_a_walk_in_types_a_code_and_then_loses_the_phone(signed_in, demo, device):
    desk, phone = at_the_desk(signed_in("staff"), demo), device()
    fill(desk, {"Find a player": "Nia Okoro"})
    follow(desk, "add them as a walk-in")
    fill(desk, {"Character's name": "Thistle", "Bones": "12"})
    press(desk, "Create and check in")
    expect(desk.get_by_role("img", name="QR code of the sign-in link")).to_be_visible()
    assert Axe().run(desk).response["violations"] == []

    phone.goto(demo.url)
    fill(phone, {"Code from the desk": desk.locator("#typed-code").inner_text().lower()})
    press(phone, "Use the code")
    expect(heading(phone, "Thistle")).to_be_visible()

    press(desk, "Lost phone or slip")
    expect(desk.get_by_text("Their old slip is void")).to_be_visible()
    assert phone.request.get(f"{demo.url}/api/v1/campaigns/").status == 401


def test_two_volunteers_tick_and_a_death_is_replaced_and_undone(signed_in, demo):
    desk, gate = signed_in("staff", LAPTOP), signed_in("organiser")
    for page in (desk, gate):
        fill(at_the_desk(page, demo), {"Find a player": "Robin"})
        press(page, "Find")
        expect(page.get_by_text("Carries an EpiPen")).to_be_visible()
    assert Axe().run(gate).response["violations"] == []
    press(gate, "Tick Waiver signed")
    expect(desk.get_by_role("button", name="Untick Waiver signed")).to_be_visible()
    press(desk, "Check in as Ysolde Varrow")

    follow(desk, "Sheet of Ysolde")
    follow(desk, "Death or retirement")
    fill(desk, {"Cause": "Drowned", "New character's name": "Thistle", "Bones": "12"})
    desk.get_by_label("Homeland").check()
    assert Axe().run(desk).response["violations"] == []
    press(desk, "Record it")
    expect(heading(desk, "Thistle")).to_be_visible()
    expect(gate.get_by_text("As Thistle")).to_be_visible()

    follow(desk, "Characters")
    follow(desk, "Ysolde Varrow")
    follow(desk, "Death or retirement")
    press(desk, "Undo: it was a mistake")
    expect(gate.get_by_text("As Ysolde Varrow ·")).to_be_visible()
