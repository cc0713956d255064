"""What was typed outlives a reload and Back, until it is saved, and only for whoever typed it."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.arranging import id_of, open_duel
from tests.browser.chromium import LAPTOP
from tests.browser.steps import fill, follow, press

pytestmark = pytest.mark.browser
RESTORED = "This is what you were entering"
WORDS = "What does Ysolde Varrow do, or ask?"


def stored(page):
    """All but the list of kept pages."""
    return page.evaluate("""JSON.stringify({ ...localStorage, "bonecaster-kept": undefined })""")


def open_notes(page, demo):
    page.goto(f"{demo.url}/c/demo/characters/{id_of(page, 'characters', 'Ysolde')}/notes/")
    return page.locator("[name=player_notes]")


def test_a_new_formula_outlives_a_reload_and_back_until_it_is_saved(demo, signed_in):
    page = signed_in("staff")
    page.goto(f"{demo.url}/c/demo/formulas/")
    follow(page, "New formula")
    fill(page, {"Name": "Marsh Vaulter", "Movement": "WN"})
    page.reload()
    expect(page.get_by_text(RESTORED)).to_be_visible()
    follow(page, "Events")
    page.go_back()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Marsh Vaulter")
    expect(page.locator("#design-card")).to_contain_text("Marsh Vaulter")

    page.locator("#design-take-cost").click()
    press(page, "Save the formula")
    expect(page.get_by_text("is now a formula")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Name", exact=True)).to_have_value("")
    assert stored(page) == "{}"


def test_a_refused_form_outlives_a_reload_which_sends_nothing(demo, signed_in):
    page = signed_in("staff")
    page.goto(f"{demo.url}/c/demo/formulas/")
    follow(page, "New formula")
    fill(page, {"Name": "Marsh Vaulter", "Movement": "not a movement"})
    page.locator("[name=cost]").fill("3")
    page.locator("[name=code]").fill("MV")
    press(page, "Save the formula")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    page.locator("[name=cost]").fill("4")
    assert page.reload().request.method == "GET"
    expect(page.get_by_label("Movement", exact=True)).to_have_value("not a movement")
    expect(page.locator("[name=cost]")).to_have_value("4")


def test_start_again_and_cancel_each_drop_the_draft(demo, signed_in):
    page = signed_in("staff")
    notes = open_notes(page, demo)
    before = notes.input_value()
    notes.fill("Never mind.")
    page.reload()
    press(page, "Start again")
    expect(notes).to_have_value(before)
    page.wait_for_load_state()
    notes.fill("Nor this.")
    follow(page, "Cancel")
    expect(open_notes(page, demo)).to_have_value(before)


def test_a_draft_asks_before_it_replaces_what_someone_else_saved(demo, signed_in):
    player, staff = signed_in("player"), signed_in("staff")
    mine = open_notes(player, demo)
    mine.fill("Mine.")
    open_notes(staff, demo).fill("Theirs.")
    press(staff, "Save")

    for _ in range(2):
        player.reload()
        expect(mine).to_have_value("Theirs.")
        expect(player.locator(".draft")).to_contain_text("Mine.")
    press(player, "Use mine")
    press(player, "Save")
    expect(open_notes(staff, demo)).to_have_value("Mine.")


def test_a_draft_is_not_shown_to_the_next_person_in_the_browser(demo, signed_in):
    page = signed_in("staff")
    open_notes(page, demo).fill("She is the traitor.")
    page.goto(demo.demo_link("player"))
    expect(page.locator("#pool-fatigue")).to_be_visible()
    page.go_back()
    expect(page.locator("[name=player_notes]")).not_to_have_value("She is the traitor.")
    expect(page.get_by_text(RESTORED)).to_have_count(0)


def test_no_password_or_code_is_kept(demo, signed_in, device):
    stranger = device()
    stranger.goto(f"{demo.url}/sign-in/")
    fill(stranger, {"Code from the desk": "ABCD-1234", "Password": "a long secret"})
    assert stored(stranger) == "{}"

    page = signed_in("organiser")
    page.goto(f"{demo.url}/c/demo/people/new/")
    page.locator("[type=password]").fill("a long secret")
    page.locator("[name=name]").fill("Wren")
    assert "Wren" in stored(page)
    assert "secret" not in stored(page)


def test_a_draft_that_the_first_release_kept_comes_back(demo, signed_in):
    page = signed_in("player")
    follow(page, "Open BGAs")
    page.get_by_role("link", name="Write").click()
    path, member = page.evaluate("[location.pathname, document.body.dataset.owner]")
    old = {"operation_id": "3b1f8a5e-7c2d-4e69-9a10-5d4c3b2a1f00", "kind": "lore", "text": "Who?"}
    keep = "([key, value]) => localStorage.setItem(key, value)"
    page.evaluate(keep, [f"draft {member} {path}", json.dumps(old)])
    for _ in range(2):
        page.reload()
        expect(page.get_by_label(WORDS)).to_have_value("Who?")
        expect(page.locator("[name=kind][value=lore]")).to_be_checked()
    with page.expect_request(lambda sent: old["operation_id"] in (sent.post_data or "")):
        press(page, "Keep as a draft")
    expect(page.get_by_text("Kept as a draft")).to_be_visible()
    assert stored(page) == "{}"


def test_the_phones_own_sheet_keeps_a_reason_until_the_spend(signed_in):
    page = signed_in("player")
    page.locator("#pad-fatigue summary").click()
    page.locator("#reason-fatigue").fill("Warding the gate")
    page.reload()
    expect(page.locator("#reason-fatigue")).to_have_value("Warding the gate")
    page.locator("#pad-fatigue button[value='1']").click()
    expect(page.locator("#latest")).to_contain_text("Recorded")
    assert stored(page) == "{}"
    expect(page.get_by_text(RESTORED)).to_have_count(0)


def test_a_design_goes_with_its_proposal_and_a_first_bga_keeps_words_and_project(demo, signed_in):
    page = signed_in("player")
    follow(page, "Open BGAs")
    page.get_by_role("link", name="Write").click()
    page.locator("[name=kind][value=research]").check()
    fill(page, {WORDS: "She studies the marsh."})

    page.goto(f"{demo.url}/c/demo/workshop/")
    fill(page, {"Name": "Marsh Vaulter", "Movement": "WN"})
    page.get_by_role("button", name="Propose it as research").first.click()
    expect(page.get_by_role("heading", name="Propose a summon")).to_be_visible()
    expect(page.get_by_label("Movement", exact=True)).to_have_value("WN")
    press(page, "Start the project")
    follow(page, "Research it as Ysolde")
    expect(page.get_by_label(WORDS)).to_have_value("She studies the marsh.")
    expect(page.locator("[name=project] :checked")).to_contain_text("Marsh Vaulter")


def test_rows_that_were_added_and_removed_outlive_a_reload(demo, signed_in):
    page = signed_in("staff")
    ysolde = id_of(page, "characters", "Ysolde")
    page.goto(f"{demo.url}/c/demo/characters/{ysolde}/traits/cortex/edit/")
    names = page.locator(".one-row:not(.spare) [type=text]")
    every_name = "all => all.map(each => each.value)"
    page.locator("[data-remove-row]:visible").first.click()
    press(page, "Add a specialty")
    page.keyboard.type("Eel fishing")
    entered = names.evaluate_all(every_name)
    assert "Eel fishing" in entered
    page.reload()
    assert names.evaluate_all(every_name) == entered
    press(page, "Save")
    expect(page.get_by_text("Eel fishing")).to_be_visible()


def test_the_reason_for_a_ruling_outlives_a_reload_until_it_is_given(demo, signed_in):
    page = signed_in("staff", LAPTOP)
    page.goto(demo.url + open_duel(page, "Ysolde", "Marrow"))
    ruling = page.locator("[data-opened-by=rule]")
    page.locator("#rule").dispatch_event("click")
    ruling.get_by_label("A draw").check()
    ruling.get_by_label("Reason").fill("The candle went out")
    page.reload()
    page.locator("#rule").dispatch_event("click")
    expect(ruling.get_by_label("Reason")).to_have_value("The candle went out")
    ruling.get_by_label("Reason").press("Enter")
    expect(ruling).to_be_hidden()
    assert stored(page) == "{}"
