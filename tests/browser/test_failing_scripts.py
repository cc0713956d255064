"""However the kept sheet's scripts fail, the player gets the plain sheet and not a wrong excuse."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.steps import fill, follow
from tests.faults.client import Client

pytestmark = pytest.mark.browser


def send_the_future(route):
    route.fulfill(body="a syntax of the future", content_type="text/javascript")


def test_each_kind_of_failure_ends_at_the_plain_sheet(demo, chromium):
    failures = {
        "to load": lambda page: page.route("**/js/sheet/totals.*", lambda route: route.abort()),
        "to parse": lambda page: page.route("**/js/sheet/totals.*", send_the_future),
        "as it starts": lambda page: page.add_init_script("delete window.BroadcastChannel"),
        "as it asks": lambda page: page.add_init_script("delete window.AbortController"),
        "to store": lambda page: page.add_init_script("delete IDBFactory.prototype.open"),
    }
    for how, spoil in failures.items():
        with chromium.new_context(**PHONE) as context:
            page = context.new_page()
            spoil(page)
            page.goto(demo.demo_link("player"), wait_until="commit")
            expect(page.get_by_text("could not keep your sheet"), how).to_be_visible()
            expect(page.locator("#pool-fatigue"), how).to_be_visible()


def test_with_no_scripts_a_typed_code_leads_to_the_plain_sheet(demo, chromium):
    staff = Client.signed_in(demo, "staff")
    ysolde = next(each for each in staff.get("characters/")["results"] if "Ysolde" in each["name"])
    code = staff.create(f"members/{ysolde['player']}/code/")["code"]
    with chromium.new_context(**PHONE, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(demo.demo_link("player"), wait_until="commit")
        expect(page.get_by_role("heading", name="Signing in")).to_be_visible()
        follow(page, "Back to the start")
        fill(page, {"Code from the desk": code})
        page.keyboard.press("Enter")
        follow(page, "Open the plain sheet")
        expect(page.locator("#pool-fatigue")).to_be_visible()
