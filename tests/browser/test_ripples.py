import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP
from tests.browser.scene_steps import Table

pytestmark = pytest.mark.browser


def dice(handfuls):
    return [int(digit) for digit in handfuls.replace(" ", "")]


def test_a_conflict_is_played_through_aftermath_and_field_medicine(signed_in):
    """Ysolde brings the demo's Serious Imbalance, and its Surgery +5."""
    referee = Table.open(signed_in("referee", LAPTOP), "Ambush", "Ripples", real_dice=True)
    referee.add(characters=["Ysolde"], npcs={"Bandit": 1})
    ysolde = Table(signed_in("player")).visit(referee)
    referee.move("Begin a conflict", dice=dice("2298531 779641"))

    referee.move("Attack", dice=dice("888321"))
    ysolde.move("Defend", {"The river knows her name": "Defy it"}, dice=dice("4444210"))
    ysolde.expect_story("value 44 - 10 (defying The river knows her name) = 34")
    expect(referee.card("Ysolde")).to_contain_text("2 of 10")

    ysolde.move("Attack", {"Kind": "Physical", "How you attack (or say it aloud)": "From cover"})
    referee.move("Judge and roll", dice=dice("5559321 229761 661"))
    ysolde.move("Propose the wording", {"Faculty that it limits": "Legs"})
    referee.move("Approve the wording")
    expect(ysolde.card("Bandit")).to_contain_text("A limp")

    referee.move("End the conflict")
    ysolde.move("Roll the aftermath", dice=dice("94"))
    referee.move("Roll the aftermath", dice=dice("331"))
    ysolde.expect_story("the greater of 13 and 16 + 5: aggravation 21")

    ysolde.move("Field medicine", {"The river knows her name": "Defy it"}, dice=dice("7779321"))
    ysolde.expect_story("aggravation 21 - 10 = 11")
    assert "Field medicine" not in ysolde.offered()
    expect(referee.latest).to_contain_text("now Minor")
    referee.close()
    ysolde.expect_over()
