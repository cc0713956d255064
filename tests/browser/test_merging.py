import pytest
from playwright.sync_api import expect

from tests.browser.axe import problems
from tests.browser.steps import follow, press

pytestmark = pytest.mark.browser


def test_staff_merge_the_demos_twins_from_the_edit_page(signed_in, demo):
    page = signed_in("staff")
    page.goto(f"{demo.url}/c/demo/characters/?q=Reginald")
    page.get_by_role("link", name="Sir Reginald").first.click()
    page.wait_for_url("**/characters/*-*/")
    page.goto(f"{page.url}edit/")
    follow(page, "Merge or delete")
    page.get_by_role("link", name="Sir Reginal An NPC").click()
    expect(page.get_by_label("Silver")).to_have_value("9")
    expect(page.get_by_label("Bones")).to_have_value("20")
    assert problems(page) == []
    press(page, "Merge Sir Reginal into Sir Reginald")
    expect(page.get_by_text("Merged Sir Reginal into Sir Reginald.")).to_be_visible()
