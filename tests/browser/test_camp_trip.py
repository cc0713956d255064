"""From a new laptop to camp and home again, by the pages alone."""

from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP
from tests.cast import PASSWORD
from tests.faults.trips import pairing_link, two_servers


def test_a_new_laptop_pairs_takes_the_site_and_brings_it_home(device, tmp_path):
    with two_servers(tmp_path) as (at_home, proxy, laptop):
        page = device(LAPTOP)
        page.goto(laptop.setup_link)
        page.get_by_role("link", name="Pair with a hosted site").click()
        page.get_by_label("Pairing link").fill(pairing_link(at_home, proxy))
        page.get_by_role("button", name="Pair this laptop").click()
        proxy.fault = "download", "after", lambda: None
        page.get_by_role("button", name="Take to camp").click()
        expect(page.get_by_role("alert")).to_contain_text("Nothing is lost", timeout=60_000)
        page.get_by_role("link", name="Back to Camp").click()
        page.get_by_role("button", name="Take to camp").click()
        page.get_by_role("link", name="Continue").click(timeout=60_000)
        assert not at_home.writes("Too late")

        page.get_by_label("Username").fill("olive")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_label("Password").press("Enter")
        page.get_by_role("link", name="More", exact=True).click()
        page.get_by_role("main").get_by_role("link", name="Camp", exact=True).click()
        page.get_by_role("button", name="Bring home").click()
        page.get_by_role("link", name="Continue").click(timeout=60_000)
        expect(page.get_by_text(f"The game has gone home to {proxy.url}.")).to_be_visible()
        assert at_home.writes("Newcomer")
