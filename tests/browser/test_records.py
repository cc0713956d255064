import pytest
from playwright.sync_api import expect

from tests.browser.steps import fill, follow, press
from tests.dueling.records.test_imports import text

pytestmark = pytest.mark.browser


def test_a_referee_mends_a_score_sheet_and_the_player_finds_the_card(demo, signed_in):
    page = signed_in("referee")
    campaign = f"{demo.url}/c/demo/"
    page.goto(campaign + "duels/enter/")
    follow(page, "A score sheet")
    for side, name in (("White", "Ysolde"), ("Black", "Marrow")):
        select = page.get_by_label(side, exact=True)
        select.select_option(select.locator("option", has_text=name).first.get_attribute("value"))
    fill(page, {"Black's summons": "dragon @ d7", "Moves": "1. Ke2 Qe5"})
    press(page, "Enter the sheet")
    expect(page.get_by_role("alert")).to_contain_text('Move 1 for Black, "Qe5"')
    expect(page.get_by_role("img", name="Dragon on d7")).to_be_visible()
    fill(page, {"Moves": "1. e1 e2 Qd6 0-1"})
    press(page, "Enter the sheet")
    expect(page.get_by_text("Entered. Marrow the Patient wins")).to_be_visible()

    phone = signed_in("player")
    phone.goto(campaign + "duels/bestiary/")
    expect(phone.locator(".beast", has_text="Dragon")).to_contain_text("Marrow the Patient")


def test_a_file_with_the_two_reversed_is_put_right_without_choosing_it_again(demo, signed_in):
    page = signed_in("referee")
    page.goto(f"{demo.url}/c/demo/duels/enter/?way=file")
    for side, name in (("White", "Ysolde"), ("Black", "Marrow")):
        select = page.get_by_label(side, exact=True)
        select.select_option(select.locator("option", has_text=name).first.get_attribute("value"))
    file = text(White="Marrow the Patient", Black="Ysolde Varrow").encode()
    page.get_by_label("File").set_input_files(
        {"name": "duel.txt", "mimeType": "text/plain", "buffer": file}
    )
    press(page, "Import the duel")
    press(page, "Import it with Marrow the Patient as White")
    expect(page.get_by_text("Entered. Marrow the Patient wins")).to_be_visible()
