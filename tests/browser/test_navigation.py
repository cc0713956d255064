"""Finding one's way by the sidebar and the search box."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import problems
from tests.browser.chromium import LAPTOP
from tests.browser.steps import follow, press

pytestmark = pytest.mark.browser


def test_staff_search_from_the_keyboard_and_browse_the_sidebar(signed_in):
    page = signed_in("staff", LAPTOP)
    sidebar = page.get_by_role("navigation", name="Sidebar")
    # The desk's own field has the focus.
    for key, typed, heading in (("Control+k", "ysolde", "Ysolde"), ("/", "audit", "Audit log")):
        page.wait_for_load_state()
        page.keyboard.press(key)
        page.keyboard.type(f"{typed}\n")
        expect(page.get_by_role("heading", level=1)).to_contain_text(heading)
    expect(sidebar.locator("[aria-current]")).to_have_text("Audit log")
    assert problems(page) == []

    sidebar.get_by_text("Between events").click()
    follow(sidebar, "BGAs")
    expect(sidebar.locator("[aria-current]")).to_have_text("BGAs")
    page.emulate_media(media="print")
    expect(sidebar).to_be_hidden()


def test_on_a_phone_the_search_box_is_under_more(signed_in):
    page = signed_in("staff")
    expect(page.locator(".sidebar")).to_be_hidden()
    expect(page.locator("#site-search")).to_be_hidden()
    follow(page, "More")
    page.locator("#site-search").fill("ysolde")
    press(page, "Search")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Ysolde")
