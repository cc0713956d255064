"""A whole weekend on an empty laptop, from import to check-out, by the pages alone."""

import csv
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP
from tests.browser.steps import fill, follow, press
from tests.server import Server, bonecaster

pytestmark = pytest.mark.browser
ROSTER = Path(__file__).parents[1] / "campaign" / "spreadsheets" / "roster.csv"
YSOLDE = "Ysolde of the Ash"


def more(page, name):
    follow(page, "More")
    page.get_by_role("link", name=name, exact=True).click()


def expect_bones(phone, available):
    expect(phone.get_by_role("heading", name=f"{available} available bones")).to_be_visible()


def prepare(laptop, server):
    laptop.goto(server.setup_link)
    fill(laptop, {"Name of the campaign": "Ammerlode", "Your name": "Olive"})
    fill(laptop, {"Username": "olive", "Password": "nine lanterns burning"})
    press(laptop, "Start the campaign")
    more(laptop, "Import a roster")
    laptop.get_by_label("Roster file").set_input_files(ROSTER)
    press(laptop, "Preview")
    press(laptop, "Import")
    expect(laptop.get_by_text("6 new")).to_be_visible()

    more(laptop, "Rituals")
    follow(laptop, "New ritual")
    laptop.get_by_label("Common").check()
    fill(laptop, {"Name": "Mend", "Bones needed": "25", "Fatigue cost": "6", "Activations": "2"})
    laptop.get_by_label("Others may assist").check()
    press(laptop, "Save")

    # It is dated ahead, so that no scheduled day can begin while the test runs.
    first = datetime.now(UTC).date() + timedelta(days=2)
    follow(laptop, "Events")
    follow(laptop, "New event")
    last = first + timedelta(days=2)
    fill(laptop, {"Name": "Spring", "First day": str(first), "Last day": str(last)})
    press(laptop, "Plan it")
    follow(laptop, "Print the event pack")
    press(laptop, "Print the event pack")
    expect(laptop).to_have_title("Printing")
    expect(laptop.locator("body")).to_contain_text("Nightmare")
    laptop.goto(server.url)
    follow(laptop, "Events")
    press(laptop, "Start the event: Spring")


def find(laptop, letters):
    follow(laptop, "Desk")
    laptop.get_by_label("Find a player").fill(letters)
    expect(laptop.locator("#matches a")).to_have_count(1)
    laptop.locator("#matches a").click()


def check_in(laptop, letters, phone):
    find(laptop, letters)
    laptop.get_by_role("button", name="Check in as").click()
    expect(laptop.get_by_text("Checked in Player")).to_be_visible()
    press(laptop, "Sign in their phone")
    phone.goto(laptop.get_by_label("The same link").input_value())
    return phone


def cast_together(leader, assistant):
    follow(leader, "Cast one")
    follow(leader, "Cast Mend")
    leader.get_by_label("Brannoch").fill("4")
    press(leader, "Record the casting")
    expect(leader.get_by_text("Waiting for Brannoch")).to_be_visible()
    expect_bones(assistant, 12)
    press(assistant, "Agree")


def test_a_weekend_from_import_to_check_out(tmp_path, device):
    with Server(tmp_path / "data") as server:
        laptop = device(LAPTOP)
        laptop.add_init_script("window.print = () => { document.title = 'Printing'; }")
        prepare(laptop, server)
        ysolde, brannoch = check_in(laptop, "yso", device()), check_in(laptop, "bra", device())

        more(laptop, "Everyone's pools")
        cast_together(ysolde, brannoch)
        expect_bones(ysolde, 20)
        expect(laptop.get_by_role("row", name="Brannoch")).to_contain_text("4/12")
        press(ysolde, "Use Mend")
        expect(ysolde.get_by_text("1 of 2 left")).to_be_visible()

        # The power fails, and a spend waits on the phone.
        server.kill()
        ysolde.get_by_text("Add Fatigue").tap()
        ysolde.get_by_role("button", name="3 Fatigue", exact=True).tap()
        expect_bones(ysolde, 17)
        server.start()
        expect(laptop.get_by_role("row", name=YSOLDE)).to_contain_text("5/22", timeout=30_000)

        more(laptop, "Paper tallies")
        laptop.get_by_label(f"{YSOLDE}: Fatigue on paper").fill("7")
        press(laptop, "Save the tallies")
        expect_bones(ysolde, 15)
        follow(laptop, "Events")
        press(laptop, "New day now")
        expect_bones(ysolde, 22)
        expect_bones(brannoch, 12)

        for letters in ("yso", "bra"):
            find(laptop, letters)
            press(laptop, "Check out")
            expect(laptop.get_by_role("button", name="Back on site")).to_be_visible()
        follow(laptop, "Events")
        follow(laptop, "Close the event")
        expect(laptop.get_by_role("listitem").filter(has_text="day 1")).to_contain_text(
            ["Brannoch", f"{YSOLDE} (Fatigue)"]
        )
        press(laptop, "Close the event")

        more(laptop, "Export")
        with laptop.expect_download() as download:
            follow(laptop, "Ledger as CSV")
        with download.value.path().open(encoding="utf-8-sig") as file:
            rows = [row for row in csv.DictReader(file) if row["character"] == YSOLDE]
        assert sorted(int(row["amount"]) for row in rows if "Fatigue" in row.values()) == [2, 2, 3]
    assert bonecaster(server.data, "verify").returncode == 0
