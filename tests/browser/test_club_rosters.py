"""Each roster that a club might bring goes into an empty campaign, by the preview's own guesses."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import problems
from tests.browser.chromium import LAPTOP
from tests.browser.steps import fill, follow, press
from tests.campaign.spreadsheets.rosters import FOLDER, RESULTS, results_of
from tests.server import Server

pytestmark = pytest.mark.browser

# What the preview must say of a file, besides what it will save.
SAID = {
    "total-row.csv": "Row 4 is left out",
    "title-characters.csv": "Row 1",
    "two-in-a-cell.csv": "“Wrenna, Old Moss” could be one name or a list",
    "row-dropped.csv": "a player with no character yet",
    "second-tab.xlsx": "Cabins",
    "club.csv": "“Celestial” is not one of",
}


def test_every_roster_gives_its_right_result(tmp_path, device):
    with Server(tmp_path / "data") as server:
        page, results = device(LAPTOP), {}
        page.goto(server.setup_link)
        fill(page, {"Name of the campaign": "Fen", "Your name": "Olive"})
        fill(page, {"Username": "olive", "Password": "nine lanterns burning"})
        press(page, "Start the campaign")
        expect(page.get_by_text("Before your first event")).to_be_visible()
        for name in RESULTS:
            home = new_campaign(page, server, name)
            preview(page, home, name)
            expect(page.get_by_role("main")).to_contain_text(SAID.get(name, "new, 0 changed"))
            if name == "club.csv":
                assert problems(page) == []
            press(page, "Import")
            expect(page.get_by_text("Imported a roster")).to_be_visible()
            preview(page, home, name)
            expect(page.get_by_text("Nothing to save")).to_be_visible()
            page.goto(f"{home}exports/")
            with page.expect_download() as download:
                follow(page, "Private details as CSV")
            results[name] = results_of(download.value.path().read_text(encoding="utf-8"))
        assert results == RESULTS


def new_campaign(page, server, name):
    page.goto(f"{server.url}/campaigns/new/")
    fill(page, {"Name of the campaign": name, "Your name": "Olive"})
    press(page, "Start it")
    expect(page.get_by_text("Before your first event")).to_be_visible()
    home = re.match(r".*/c/[^/]+/", page.url)[0]
    page.goto(f"{home}fields/readers/")
    press(page, "Let Olive read")
    expect(page.get_by_text("Reads them", exact=True)).to_be_visible()
    return home


def preview(page, home, name):
    page.goto(f"{home}import/")
    page.get_by_label("Roster file").set_input_files(FOLDER / name)
    press(page, "Preview")
    expect(page.get_by_role("heading", level=1)).to_have_text("Preview of the import")
