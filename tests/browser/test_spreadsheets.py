import pytest
from playwright.sync_api import expect

from tests.browser.axe import problems
from tests.browser.steps import follow, press

pytestmark = pytest.mark.browser
HEADER = "Player;Character;Bones;Cabal;Formulas;Email\n"


def preview(page, data):
    file = {"name": "roster.csv", "mimeType": "text/csv", "buffer": data}
    page.get_by_label("Roster file").set_input_files(file)
    press(page, "Preview")
    expect(page.get_by_role("heading", level=1)).to_have_text("Preview of the import")


def test_a_roster_is_mended_imported_changed_and_exported(signed_in, demo):
    page, address = signed_in("staff"), f"{demo.url}/c/demo/import/"
    page.goto(address)
    preview(page, f"{HEADER}Zoë;Nettle;lots;;Dragn;z@example.org".encode("cp1252"))
    expect(page.get_by_role("row", name="“lots” is not a whole number")).to_be_visible()
    expect(page.get_by_label("Did you mean Dragon?")).to_have_value("Dragon")
    assert problems(page) == []
    preview(page, f"{HEADER}Zoë;Nettle;14,0;Hedge;Dragon;".encode("cp1252"))
    press(page, "Import")
    expect(page.get_by_text("1 new, 0 changed")).to_be_visible()

    page.goto(address)
    preview(page, f"{HEADER}zoë;nettle;16;Hedge;Roc;\nAl;Burr;9;;Imp, Roc;".encode())
    expect(page.get_by_role("row", name="Formulas Dragon Roc Loses Dragon")).to_be_visible()
    assert problems(page) == []
    page.get_by_label("Confirm the losses").check()
    press(page, "Import")
    expect(page.get_by_text("1 new, 1 changed")).to_be_visible()

    page.goto(address)
    follow(page, "Export today's roster")
    with page.expect_download() as download:
        follow(page, "Characters as XLSX")
    follow(page, "Import a roster")
    preview(page, download.value.path().read_bytes())
    expect(page.get_by_text("Nothing to save")).to_be_visible()

    page.goto(address)
    huge = {"name": "huge.csv", "mimeType": "text/csv", "buffer": b"a" * 12_000_000}
    page.get_by_label("Roster file").set_input_files(huge)
    press(page, "Preview")
    expect(page.get_by_role("alert")).to_contain_text("larger than 10 MB")
