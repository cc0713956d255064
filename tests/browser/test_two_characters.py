"""A weekend from an empty laptop, for a player with two characters, as the day turns."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP
from tests.browser.steps import fill, follow, press
from tests.faults.shifted import ShiftedServer
from tests.server import bonecaster

pytestmark = pytest.mark.browser
ROSTER = b"player,character,bones\nAnn,Alda,20\nJ\xc3\xb6rg,Bram,12\nJ\xc3\xb6rg,Brisa,14\n"


def more(page, name):
    follow(page, "More")
    page.get_by_role("link", name=name, exact=True).click()


def sees(page, words):
    expect(page.get_by_text(words).first).to_be_visible()


def has_bones(phone, available):
    expect(phone.get_by_role("heading", name=f"{available} available bones")).to_be_visible()


def set_up(laptop, server):
    laptop.goto(server.setup_link)
    fill(laptop, {"Name of the campaign": "Ammerlode", "Your name": "Olive"})
    fill(laptop, {"Username": "olive", "Password": "nine lanterns burning"})
    press(laptop, "Start the campaign")
    more(laptop, "Import a roster")
    file = {"name": "roster.csv", "mimeType": "text/csv", "buffer": ROSTER}
    laptop.get_by_label("Roster file").set_input_files(file)
    press(laptop, "Preview")
    press(laptop, "Import")
    more(laptop, "Rituals")
    follow(laptop, "New ritual")
    laptop.get_by_label("Common").check()
    fill(laptop, {"Name": "Mend", "Bones needed": "25", "Fatigue cost": "8", "Activations": "2"})
    laptop.get_by_label("Others may assist").check()
    laptop.reload()
    expect(laptop.get_by_label("Name", exact=True)).to_have_value("Mend")
    press(laptop, "Save")
    follow(laptop, "Events")
    follow(laptop, "New event")
    # It is dated ahead, so that no day turns before the test asks for one.
    first = datetime.now(UTC).date() + timedelta(days=2)
    fill(laptop, {"Name": "Spring", "First day": str(first), "Last day": str(first)})
    press(laptop, "Plan it")
    press(laptop, "Start the event: Spring")


def check_in(laptop, letters, character, phone):
    follow(laptop, "Desk")
    laptop.get_by_label("Find a player").fill(letters)
    expect(laptop.locator("#matches a")).to_have_count(1)
    laptop.locator("#matches a").click()
    laptop.get_by_role("button", name=f"Check in as {character}").click()
    press(laptop, "Sign in their phone")
    phone.goto(laptop.get_by_label("The same link").input_value())
    return phone


def ask(leader, **shares):
    follow(leader, "Cast one")
    follow(leader, "Cast Mend")
    leader.get_by_text("Choose assistants").click()
    fill(leader, shares)
    press(leader, "Record the casting")


def let_the_day_turn(laptop, server):
    """By the schedule. The clock moves by too little to be doubted."""
    turn = datetime.now(UTC) + timedelta(minutes=3)
    follow(laptop, "Events")
    follow(laptop, "Edit")
    fill(laptop, {"First day": f"{turn - timedelta(days=1):%F}", "Last day": f"{turn:%F}"})
    fill(laptop, {"A new game day starts at": f"{turn:%H:%M}"})
    press(laptop, "Save")
    server.shift(minutes=4)
    laptop.reload()
    sees(laptop, "In progress: day 2")


def test_each_share_is_agreed_alone_and_nothing_crosses_a_day(tmp_path, device):
    with ShiftedServer(tmp_path / "data") as server:
        laptop = device(LAPTOP)
        set_up(laptop, server)
        ann = check_in(laptop, "ann", "Alda", device())
        joerg = check_in(laptop, "joerg", "Bram", device())
        follow(joerg, "Bram")

        ask(ann, Bram="1", Brisa="5")
        sees(ann, "Alda has agreed to 2 Fatigue. Waiting for Bram and Brisa.")
        sees(joerg, "Does Bram take on 1 Fatigue?")
        press(joerg, "Agree")
        sees(ann, "Waiting for Brisa.")
        has_bones(joerg, 12)
        follow(joerg, "Answer for Brisa")
        sees(joerg, "Does Brisa take on 5 Fatigue?")
        press(joerg, "Agree")
        has_bones(joerg, 9)
        has_bones(ann, 18)

        ask(ann, Brisa="3")
        press(joerg, "Decline")
        sees(ann, "Brisa declined Mend, led by Alda. Nobody was charged.")
        press(ann, "Clear")
        expect(ann.locator("#notices")).to_have_count(0)

        # The day turns with a request waiting, and a spend on a phone that is out of range.
        ask(ann, Brisa="4")
        sees(joerg, "Does Brisa take on 4 Fatigue?")
        expect(joerg.get_by_text("Called off")).to_have_count(0)
        joerg.context.set_offline(True)
        joerg.get_by_text("Add Fatigue").tap()
        joerg.get_by_role("button", name="2 Fatigue", exact=True).tap()
        has_bones(joerg, 7)
        let_the_day_turn(laptop, server)
        joerg.context.set_offline(False)
        sees(joerg, "lapsed when Spring, day 1 ended")
        has_bones(joerg, 14)
        expect(joerg.locator(".entries li").first).to_contain_text("+2 Fatigue")
        expect(joerg.locator(".entries li").first).to_contain_text("day 1")
        press(joerg, "Clear it")

        more(laptop, "Paper tallies")
        follow(laptop, "Day 1")
        laptop.get_by_label("Alda: Fatigue on paper").fill("6")
        press(laptop, "Save the tallies")
        has_bones(ann, 20)

        follow(laptop, "Events")
        follow(laptop, "Take back day 2")
        press(laptop, "Take back day 2")
        has_bones(ann, 14)
        has_bones(joerg, 7)
        sees(joerg, "Olive took back day 2")

        follow(laptop, "Characters")
        follow(laptop, "Bram")
        follow(laptop, "Death or retirement")
        laptop.get_by_label("Cause").fill("A falling oak")
        press(laptop, "Record it")
        follow(laptop, "Events")
        follow(laptop, "Close the event")
        press(laptop, "Close the event")
        sees(joerg, "Between events")
        sees(joerg, "3 BGAs")
    assert bonecaster(server.data, "verify").returncode == 0
