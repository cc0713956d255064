import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP
from tests.browser.scene_steps import Table
from tests.browser.steps import follow, press

pytestmark = pytest.mark.browser


def test_odds_follow_a_form_that_outlasts_what_others_do(signed_in):
    referee = Table(signed_in("referee", LAPTOP))
    follow(referee.page, "Scenes")
    follow(referee.page, "Knives on the causeway")
    expect(referee.turn).to_contain_text("Ysolde Varrow to move")
    player = Table(signed_in("player")).visit(referee)

    form = player.begin("React")
    odds, dodge = form.locator(".chance").first, form.get_by_role("radio", name="Dodge")
    expect(odds).to_contain_text("Parry")
    dodge.check()
    expect(odds).to_contain_text("Dodge")
    expect(player.latest).to_be_hidden()
    form.get_by_text("More options").click()
    player.page.get_by_text("Say something").click()
    words = player.page.get_by_label("Words for the story")
    words.fill("Not to")
    place = words.bounding_box()

    referee.narrate("The tide turns.")
    expect(player.page.locator("#announcer")).to_contain_text("The tide turns.")
    expect(player.page.locator("#latest")).to_have_attribute("open", "")
    expect(words).to_have_value("Not to")
    expect(words).to_be_focused()
    assert words.bounding_box() == pytest.approx(place, abs=1)
    expect(dodge).to_be_checked()
    expect(odds).to_contain_text("Dodge")
    expect(form.locator(".more-options")).to_have_attribute("open", "")

    referee.move("React")
    expect(form).not_to_be_attached()
    referee.undo()
    expect(dodge).to_be_checked()

    words.blur()
    press(player.page, "React")
    player.page.wait_for_load_state()
    for table in (player, referee):
        expect(table.latest).to_contain_text("Dodge")
        expect(table.latest).to_be_in_viewport()
