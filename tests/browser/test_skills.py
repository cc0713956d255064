import pytest
from playwright.sync_api import expect

from tests.browser.axe import problems
from tests.browser.chromium import LAPTOP
from tests.browser.steps import fill, follow, press

pytestmark = pytest.mark.browser


def test_a_skill_is_written_asked_for_approved_and_refunded(demo, signed_in):
    desk, phone = signed_in("staff", LAPTOP), signed_in("player")
    camp = f"{demo.url}/c/demo"
    desk.goto(f"{camp}/skills/")
    follow(desk, "New skill")
    fill(desk, {"Name": "Ossuary"})
    desk.get_by_label("Common").check()
    rank = desk.get_by_role("group", name="Rank 1", exact=True)
    fill(rank, {"Cost": "2", "By": "3"})
    rank.get_by_label("Raises").select_option("Bones")
    fill(desk.get_by_role("group", name="Prerequisite 1"), {"Needs": "Bone Gatherin"})
    press(desk, "Save")
    expect(desk.get_by_text("Did you mean “Bone Gathering”?")).to_be_visible()
    assert problems(desk) == []
    fill(desk.get_by_role("group", name="Prerequisite 1"), {"Needs": "Bone Gathering"})
    press(desk, "Save")

    phone.goto(f"{camp}/skills/")
    follow(phone, "What Ysolde Varrow can buy")
    expect(phone.get_by_text("Skills are bought between events.")).to_be_visible()
    desk.goto(f"{camp}/events/")
    follow(desk, "Close the event")
    press(desk, "Close the event")
    expect(phone.get_by_role("heading", name="Can buy now")).to_be_visible()
    follow(phone, "Ossuary")
    press(phone, "Ask for Ossuary")
    expect(phone.get_by_text("2 Character points set aside")).to_be_visible()
    assert problems(phone) == []

    desk.goto(f"{camp}/skills/requests/")
    press(desk, "Approve Ossuary for Ysolde Varrow")
    expect(phone.get_by_text("Has 3 skills")).to_be_visible()

    desk.goto(phone.url)
    follow(desk, "Bone Gathering")
    follow(desk, "Refund rank 1")
    expect(desk.get_by_text("Lowers Bones by 3.")).to_be_visible()
    press(desk, "Refund all of these")
    expect(desk.get_by_text("Refunded Bone Gathering 1, Steady Hand and Ossuary.")).to_be_visible()
