from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.steps import press
from tests.campaign.jobs.test_workers import workers_of
from tests.faults.waiting import wait_until

pytestmark = pytest.mark.browser


@contextmanager
def workers_suspended(server):
    wait_until(lambda: workers_of(server))
    workers = workers_of(server)
    for each in workers:
        each.suspend()
    try:
        yield
    finally:
        for each in workers:
            each.resume()


def test_a_download_shows_a_bar_and_can_be_cancelled(demo, signed_in):
    page = signed_in("staff")
    page.goto(f"{demo.url}/c/demo/exports/")
    link, bar = page.get_by_role("link", name="Ledger as CSV"), page.locator(".job")
    with workers_suspended(demo):
        link.click()
        expect(bar).to_contain_text("Waiting for its turn", timeout=30_000)
        assert axe.problems(page) == []
        with page.expect_response("**/cancel/"):
            press(page, "Cancel")
    expect(bar).to_contain_text("Cancelled.")

    with page.expect_download(timeout=60_000) as download:
        link.click()
    assert download.value.suggested_filename.startswith("demo-ledger-")
    expect(bar).to_have_count(0)

    link.evaluate("link => link.href = link.href.replace('ledger', 'nothing')")
    link.click()
    expect(bar).to_contain_text("There is no such", timeout=30_000)
