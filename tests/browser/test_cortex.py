import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP
from tests.browser.scene_steps import Table
from tests.browser.steps import follow

pytestmark = pytest.mark.browser

TAKE_BEST = {"Take the best total without asking me": True}


def test_a_chase_is_played_to_its_end_with_doom_spent(signed_in):
    """It takes up the demo's chase, in which Ysolde has just rolled 7, 5, 4 and 1."""
    referee = Table(signed_in("referee", LAPTOP))
    referee.page.goto(referee.page.url.split("/c/")[0] + "/c/demo/scenes/")
    follow(referee.page, "Over the rooftops")
    ysolde = Table(signed_in("player")).visit(referee)

    ysolde.move("Lock in your dice", {"Dice to add up": ["Buddy", "Too curious", "Ghostlight"]})
    ysolde.expect_story("7 + 5 + 4 = 16")
    spent = {"Spend doom dice on this pool": ["Doom"], **TAKE_BEST}
    referee.move("React", spent, dice=[2, 3, 4, 5, 6])
    ysolde.expect_story("doom 3d6 → 2d6")

    ysolde.move("Choose who goes next", {"Who acts": "Brannoch"})
    expect(referee.turn).to_contain_text("Brannoch acts")
    referee.move("Flee or pursue", TAKE_BEST, dice=[8, 7, 2])
    referee.move("React", TAKE_BEST, dice=[2, 3, 4, 5, 6])
    ysolde.expect_story("the quarry is caught")
    referee.close()
    ysolde.expect_over()
