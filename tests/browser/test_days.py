"""A wrong clock and a mistaken day, as the desk and a phone meet them."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.axe import problems
from tests.browser.chromium import LAPTOP
from tests.browser.steps import follow, press
from tests.faults.shifted import ShiftedServer

pytestmark = pytest.mark.browser
OUTBOX = "**/queued-spends/"


@pytest.fixture
def demo(pristine_demo, tmp_path):
    with ShiftedServer(shutil.copytree(pristine_demo, tmp_path / "data"), "--demo") as server:
        yield server


def test_a_day_that_a_wrong_clock_started_is_taken_back_under_a_phones_spend(signed_in, demo):
    desk, phone = signed_in("staff", LAPTOP), signed_in("player")
    bones = phone.locator("#pool-fatigue [data-available]")
    before = int(bones.inner_text())

    demo.shift(days=1)
    desk.reload()
    follow(desk, "Check the clock")
    expect(desk.get_by_text("Confirming starts day 2 at once")).to_be_visible()
    assert problems(desk) == []
    press(desk, "The clock is right")
    expect(bones).not_to_have_text(str(before))

    phone.route(OUTBOX, lambda route: route.abort())
    phone.get_by_text("Add Fatigue").tap()
    phone.get_by_role("button", name="2 Fatigue", exact=True).tap()
    demo.shift(days=-1)
    follow(desk, "Take back day 2")
    expect(desk.get_by_text("The next day waits until the clock")).to_be_visible()
    assert problems(desk) == []
    press(desk, "Take back day 2")
    expect(desk.get_by_text("In progress: day 1")).to_be_visible()
    expect(bones).to_have_text(str(before - 2))

    phone.unroute(OUTBOX)
    expect(phone.get_by_text(re.compile("^Pending:"))).to_have_count(0, timeout=30_000)
    expect(bones).to_have_text(str(before - 2))
