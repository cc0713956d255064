import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


@pytest.mark.thorough
def test_the_owner_chooses_a_stick_downloads_and_is_warned(demo, signed_in, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    page = signed_in("organiser")
    page.goto(f"{demo.url}/c/demo/backups/")
    page.get_by_label("Folder on the computer").fill(str(stick))
    page.get_by_role("button", name="Save and back up").click()
    expect(page.get_by_text("Backed up.", exact=True)).to_be_visible()
    assert len(list(stick.glob("*.sqlite3"))) == 1
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()
    assert download.value.path().read_bytes().startswith(b"SQLite format 3")

    stick.rename(tmp_path / "pocket")
    page.get_by_role("button", name="Back up now").click()
    expect(page.get_by_role("alert")).to_contain_text("Plug the stick in again")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
