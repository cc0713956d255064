"""In an empty campaign, BGAs are answered by keyboard, and their goods wait at the desk."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import problems
from tests.browser.chromium import LAPTOP
from tests.browser.steps import fill, follow, press
from tests.server import Server

pytestmark = pytest.mark.browser
SENT = ("I brew draughts.", "I forge a crown.", "I carve a pipe.")


def test_answers_are_typed_released_and_handed_over(tmp_path, device):
    with Server(tmp_path / "data") as server:
        staff, phone, site = device(LAPTOP), device(), f"{server.url}/c/fen/"
        staff.goto(server.setup_link)
        fill(staff, {"Name of the campaign": "Fen", "Your name": "Olive"})
        fill(staff, {"Username": "olive", "Password": "nine lanterns burning"})
        press(staff, "Start the campaign")
        send_three(staff, phone, site)

        staff.goto(f"{site}downtime/queue/")
        follow(staff, SENT[0])
        for key, words in (("n", SENT[1]), ("p", SENT[0])):
            staff.wait_for_load_state()
            staff.keyboard.press(key)
            expect(staff.locator(".sent")).to_have_text(words)
        accept(staff, "Prepare a near pair")
        staff.keyboard.press("Escape")
        staff.keyboard.press("e")
        effect = staff.get_by_label("Add an effect")
        expect(effect).to_be_focused()
        effect.select_option(label="Give an item")
        press(staff, "Add the effect")
        expect(staff.get_by_text("Name the item.")).to_be_visible()
        fill(staff, {"Item": "Draught", "How many": "2"})
        staff.get_by_label("Wait for the next check-in").check()
        staff.keyboard.press("Enter")
        expect(staff.locator("#effects li")).to_contain_text("Gains Draught")
        expect(staff.get_by_label("Answer", exact=True)).to_have_value("Prepare a near pair")
        take_silver(staff, "10")
        assert problems(staff) == []
        staff.keyboard.press("Control+Enter")

        expect(staff.locator(".sent")).to_have_text(SENT[1])
        accept(staff, "It is dear.")
        take_silver(staff, "99")
        staff.keyboard.press("Control+Enter")
        expect(staff.locator(".sent")).to_have_text(SENT[2])
        follow(staff, "The queue")
        press(staff, "Release 2 answers")
        expect(staff.get_by_text("Wren has only 12 Silver, so 99 cannot be taken.")).to_be_visible()

        phone.reload()
        follow(phone, SENT[0])
        expect(phone.get_by_text("Gives up 10 Silver, at the desk")).to_be_visible()
        staff.goto(phone.url)
        press(staff, "Done: Collect 10 Silver")
        expect(staff.get_by_role("button", name="Undo: Collect 10 Silver")).to_be_visible()
        follow(phone, "My sheet")
        expect(phone.get_by_role("heading", name="2 Silver", exact=True)).to_be_visible()


def send_three(staff, phone, site):
    expect(staff.get_by_text("Before your first event")).to_be_visible()
    staff.goto(f"{site}pools/")
    fill(staff, {"Name": "Silver", "Everyone starts with": "12"})
    staff.get_by_role("button", name="Add").click()
    expect(staff.get_by_text("Added Silver.")).to_be_visible()
    staff.goto(f"{site}characters/new/")
    fill(staff, {"Character's name": "Wren", "New player's name": "Pat"})
    staff.get_by_role("radio", name="Not a caster", exact=True).check()
    press(staff, "Create")
    press(staff, "Sign-in link")
    phone.goto(staff.get_by_label("The same link").input_value())
    expect(phone.get_by_role("heading", name="Wren", exact=True)).to_be_visible()
    staff.goto(f"{site}downtime/slots/grant/")
    staff.get_by_label("Character", exact=True).select_option(label="Wren (Pat)")
    fill(staff, {"How many?": "3"})
    press(staff, "Grant")
    expect(staff.get_by_text("Granted 3 BGAs")).to_be_visible()
    phone.goto(f"{site}downtime/")
    for words in SENT:
        follow(phone, "Write one")
        phone.get_by_label("Craft", exact=True).check()
        fill(phone, {"What does Wren do, or ask?": words})
        press(phone, "Send to staff")
        expect(phone.get_by_text("Sent to staff.")).to_be_visible()


def accept(page, words):
    page.wait_for_load_state()
    page.keyboard.type(f"a{words}")


def take_silver(page, amount):
    page.get_by_label("Add an effect").select_option(label="Take Silver")
    fill(page, {"How many": amount})
