"""From an empty campaign to a newcomer's own sheet."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import problems
from tests.browser.chromium import LAPTOP
from tests.browser.steps import fill, follow, press
from tests.server import Server

pytestmark = pytest.mark.browser


def set_up_a_skill(desk, server):
    """Returns the campaign's address."""
    desk.goto(server.setup_link)
    fill(desk, {"Name of the campaign": "Ammerlode", "Your name": "Olive"})
    fill(desk, {"Username": "olive", "Password": "nine lanterns burning"})
    press(desk, "Start the campaign")
    camp = f"{server.url}/c/ammerlode"
    desk.goto(f"{camp}/skills/settings/")
    desk.get_by_role("radio").last.check()
    press(desk, "Save")
    desk.goto(f"{camp}/pools/character-points/")
    fill(desk, {"Newcomers start with": "5"})
    press(desk, "Save")
    desk.goto(f"{camp}/skills/")
    follow(desk, "New skill")
    fill(desk, {"Name": "Tracking"})
    desk.get_by_label("Common").check()
    fill(desk.get_by_role("group", name="Rank 1", exact=True), {"Cost": "2"})
    press(desk, "Save")
    return camp


def test_a_newcomer_applies_is_sent_back_and_is_approved(device, tmp_path):
    desk, phone, tablet, asked = device(LAPTOP), device(), device(), []
    for page in (phone, tablet):
        page.on("request", lambda sent: asked.append(f"{sent.url} {sent.headers.get('referer')}"))
    with Server(tmp_path / "data") as server:
        camp = set_up_a_skill(desk, server)
        for link in ("More", "Applications", "Join link"):
            desk.get_by_role("link", name=link).last.click()
        press(desk, "Open a join link")
        join_link = desk.get_by_label("The link, to send").input_value()

        phone.goto(join_link)
        fill(phone, {"Your name": "Nia"})
        assert problems(phone) == []
        press(phone, "Start my application")
        fill(phone, {"Character's name": "Wren"})
        assert problems(phone) == []
        press(phone, "Save and go on")
        press(phone, "Add Tracking for 2")
        expect(phone.get_by_text("3 Character points left")).to_be_visible()
        assert problems(phone) == []
        follow(phone, "Go on")
        press(phone, "Send it to staff")
        own_link = phone.get_by_label("Your private link").input_value()
        assert problems(phone) == []

        desk.goto(f"{camp}/applications/")
        follow(desk, "Read Wren")
        follow(desk, "Send back with a note")
        fill(desk, {"What should they change?": "We have a Wren."})
        press(desk, "Send it back")
        tablet.goto(own_link)
        expect(tablet.get_by_text("We have a Wren.")).to_be_visible()
        follow(tablet, "Change the details")
        fill(tablet, {"Character's name": "Linnet"})
        press(tablet, "Save and go on")
        press(tablet, "Send it to staff")
        expect(tablet.get_by_text("It is waiting for staff.")).to_be_visible()

        desk.reload()
        follow(desk, "Read Linnet")
        fill(desk, {"Bones": "12"})
        press(desk, "Approve")
        expect(desk.get_by_text("Their own link now signs them in.")).to_be_visible()
        phone.reload()
        press(phone, "Open my sheet")
        expect(phone.get_by_role("heading", name="Linnet")).to_be_visible()
        phone.goto(f"{server.url}/join/")
        assert problems(phone) == []
        for link in (join_link, own_link):
            assert link.partition("#")[2] not in " ".join(asked) + server.output
