import pytest
from playwright.sync_api import expect

from tests.browser.axe import problems
from tests.browser.chromium import LAPTOP
from tests.browser.steps import follow, press

pytestmark = pytest.mark.browser


def test_a_player_waits_for_a_place_gets_one_and_withdraws(signed_in):
    phone, laptop = signed_in("player"), signed_in("staff", LAPTOP)
    follow(phone, "More")
    follow(phone, "Events")
    follow(phone, "Register for Salt and Tallow")
    expect(phone.get_by_text("Every place for players is taken")).to_be_visible()
    phone.get_by_label("Ysolde Varrow").check()
    phone.get_by_label("Cabin").select_option(label="Otter")
    assert problems(phone) == []
    press(phone, "I'm coming")
    expect(phone.get_by_role("heading", name="number 3 on the waiting list")).to_be_visible()

    follow(laptop, "Events")
    follow(laptop, "Details of Salt and Tallow")
    follow(laptop, "Registrations")
    laptop.get_by_role("button", name="Give a place").last.click()
    expect(laptop.get_by_text("has a place.")).to_be_visible()
    assert problems(laptop) == []

    phone.reload()
    expect(phone.get_by_role("heading", name="You are coming")).to_be_visible()
    assert problems(phone) == []
    press(phone, "Withdraw")
    expect(phone.get_by_role("heading", name="You have withdrawn")).to_be_visible()
