"""A campaign's own fields, from their definition to the desk."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP
from tests.browser.steps import fill, follow, press

pytestmark = pytest.mark.browser


def test_a_field_is_defined_filled_in_a_grid_and_filtered_by(signed_in):
    laptop = signed_in("staff", LAPTOP)
    for link in ("Characters", "Fields", "New field"):
        follow(laptop, link)
    fill(laptop, {"Name": "Guild", "Choices": "Salters\nChandlers", "Group": "Background"})
    laptop.get_by_label("Kind").select_option("One choice")
    press(laptop, "Save")
    press(laptop, "Move Guild up")
    follow(laptop, "Fill in a grid")
    laptop.get_by_label("Guild of Hask").select_option("Salters")
    fill(laptop, {"Age of Brannoch": "113"})
    press(laptop, "Save the changes")
    expect(laptop.get_by_text("Saved 2 changes.")).to_be_visible()

    laptop.get_by_role("navigation", name="Main").get_by_role("link", name="Characters").click()
    laptop.get_by_text("Filter by").click()
    laptop.get_by_role("search").get_by_role("link", name="Guild").click()
    laptop.get_by_role("combobox", name="Guild").select_option("Salters")
    press(laptop, "Apply")
    expect(laptop.get_by_role("rowheader")).to_have_text(["Hask"])


def test_a_player_is_refused_a_change_and_the_desk_is_told_whom_to_fetch(signed_in, demo):
    phone, laptop = signed_in("player"), signed_in("staff", LAPTOP)
    laptop.goto(f"{demo.url}/c/demo/fields/approvals/")
    follow(laptop, "Refuse Homeland")
    fill(laptop, {"Why not?": "Nobody left that quarter alive."})
    press(laptop, "Refuse it")
    expect(phone.get_by_text("Morgan refused your change to Homeland.")).to_be_visible()
    phone.get_by_text("About", exact=True).click()
    follow(phone, "Edit details")
    expect(phone.get_by_text("Nobody left that quarter alive.")).to_be_visible()
    follow(phone, "Cancel")

    phone.get_by_text("About", exact=True).click()
    follow(phone, "Private details")
    expect(phone.get_by_label("Allergies")).to_have_value("Nut")
    fill(phone, {"Allergies": "Nut, and wasps"})
    assert "wasps" not in phone.evaluate("JSON.stringify([localStorage, sessionStorage])")
    press(phone, "Save")

    laptop.goto(f"{demo.url}/c/demo/desk/?q=robin&open=1")
    expect(laptop.get_by_text("Fetch Hollis to read it.")).to_be_visible()
    assert "wasps" not in laptop.content()
