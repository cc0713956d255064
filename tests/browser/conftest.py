import pytest
from playwright.sync_api import sync_playwright

from tests.browser.chromium import PHONE, launch


@pytest.fixture(scope="module")
def chromium():
    # Not for the whole session: Django refuses the database while Playwright's loop runs.
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def device(chromium):
    """Opens a new device. A script error, a broken policy or an outside request fails."""
    contexts, faults = [], []

    def open_page(kind=PHONE):
        contexts.append(chromium.new_context(**kind))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error.stack or str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        page.on("response", note_failure)
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    def note_failure(response):
        # A busy machine may tell a page to come back later, and it does.
        has_failed = response.status >= 500 and "retry-after" not in response.headers
        if has_failed or (response.status == 404 and "/static/" in response.url):
            faults.append(f"{response.status} {response.url}")

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def signed_in(demo, device):
    def open_page(role, kind=PHONE):
        page = device(kind)
        page.goto(demo.demo_link(role))
        page.wait_for_url("**/c/demo/**")
        return page

    return open_page
