import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP
from tests.browser.scene_steps import Table
from tests.browser.steps import follow

pytestmark = pytest.mark.browser


def test_a_fight_with_a_taunt_in_it_is_played_to_its_end(signed_in):
    """It takes up the demo's fight, in which Red Maud has just struck at Ysolde."""
    referee = Table(signed_in("referee", LAPTOP))
    referee.page.goto(referee.page.url.split("/c/")[0] + "/c/demo/scenes/")
    follow(referee.page, "Knives on the causeway")
    ysolde = Table(signed_in("player")).visit(referee)

    expect(ysolde.begin("React")).to_contain_text("TN 9 against Parry 11")
    ysolde.move("React", {"Against Red Maud's Dagger": "Counter"})
    ysolde.move("Argue or taunt", {"Target": "Thug", "What you say": "Go home to your mother."})
    referee.move("React")
    referee.move("Strike", {"Target": "Red Maud", "Extra damage": 1})
    referee.move("React")
    referee.move("Hold")

    referee.move("Roll", dice=[13, 2])
    ysolde.expect_story("Ysolde Varrow's next attack on Red Maud is at +4")
    referee.move("Roll", dice=[1])
    ysolde.move("Spend the net")
    expect(ysolde.card("Thug")).to_contain_text("Socially broken")

    referee.move("Roll", dice=[1, 20])
    referee.move("Spend the net", {"Net 22 against Red Maud": {"Finishing strike": 1}})
    referee.move("Spread the damage")
    assert "Confirm the death" not in ysolde.offered()
    referee.move("Confirm the death", who="Red Maud")
    expect(ysolde.card("Red Maud")).to_contain_text("Dead")
    referee.close()
    ysolde.expect_over()
