"""Links and forms when the laptop refuses at once, or says nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.arranging import api, id_of
from tests.browser.router import Router
from tests.browser.scene_steps import Table
from tests.browser.steps import fill, follow, press, show

pytestmark = pytest.mark.browser
NO_ANSWER = "The laptop did not answer"
STORY = "Words for the story"


@pytest.fixture
def wifi(demo):
    with Router(demo) as router:
        yield router


@pytest.fixture
def phone(demo, device, wifi):
    def sign_in(role):
        page = device()
        page.goto(demo.demo_link(role).replace(demo.url, wifi.url))
        page.wait_for_url("**/c/demo/**")
        return page

    return sign_in


def begin_narrating(page):
    table = Table.open(page, "The ford", "Cortex")
    table.add()
    page.locator("#narration summary").click()
    fill(page, {STORY: "The river rises."})
    return table


def open_pad(page, wifi):
    page.goto(f"{wifi.url}/c/demo/characters/{id_of(page, 'characters', 'Ysolde')}/")
    page.locator("#pad-fatigue summary").click()
    available = page.locator("#pool-fatigue [data-available]")
    return available, int(available.inner_text())


def test_a_form_keeps_its_words_while_the_laptop_refuses(phone, wifi):
    page = phone("staff")
    table = begin_narrating(page)
    wifi.drop()
    expect(page.locator("#not-live")).to_be_visible()
    press(page, "Add to the story")
    expect(page.get_by_text(NO_ANSWER)).to_be_in_viewport()
    expect(page.get_by_label(STORY)).to_have_value("The river rises.")

    wifi.restore()
    press(page, "Send it again")
    table.expect_story("The river rises.")
    expect(page.get_by_label(STORY)).to_have_value("")


def test_a_form_whose_reply_is_lost_counts_once_on_a_live_page(phone, wifi):
    page = phone("staff")
    available, before = open_pad(page, wifi)
    wifi.fade(lets_requests_through=True)
    page.locator("#pad-fatigue button[value='2']").click(no_wait_after=True)
    expect(page.get_by_text(NO_ANSWER)).to_be_in_viewport()

    wifi.restore()
    # The page has fetched itself again, and with that a fresh operation id.
    expect(available).to_have_text(str(before - 2))
    with page.expect_navigation():
        page.locator("#pad-fatigue button[value='2']").click()
    expect(available).to_have_text(str(before - 2))


def test_a_draft_whose_reply_was_lost_does_not_come_back(phone, wifi):
    page = phone("staff")
    begin_narrating(page)
    wifi.fade(lets_requests_through=True)
    page.get_by_role("button", name="Add to the story").click(no_wait_after=True)
    expect(page.get_by_text(NO_ANSWER)).to_be_visible()
    wifi.restore()
    page.reload()
    expect(page.get_by_text("What you last sent from here was saved.")).to_be_visible()
    expect(page.get_by_label(STORY)).to_have_value("")


def test_the_button_that_was_pressed_is_the_one_that_is_sent_again(phone, wifi):
    page = phone("staff")
    available, before = open_pad(page, wifi)
    wifi.drop()
    expect(page.locator("#not-live")).to_be_visible()
    page.locator("#pad-fatigue button[value='2']").click()
    expect(page.get_by_text(NO_ANSWER)).to_be_in_viewport()
    wifi.restore()
    press(page, "Send it again")
    expect(available).to_have_text(str(before - 2))


def test_a_link_on_a_sheet_whose_wifi_has_faded_leaves_the_sheet_in_place(phone, wifi):
    page = phone("player")
    expect(page.locator("#pool-fatigue")).to_be_visible()
    wifi.fade()
    page.get_by_role("link", name="Cast one").click(no_wait_after=True)
    expect(page.get_by_text(NO_ANSWER)).to_be_in_viewport()
    expect(page.locator("#pool-fatigue")).to_be_visible()

    wifi.restore()
    press(page, "Try again")
    page.wait_for_url("**/rituals/?leader=*")


def test_a_page_with_nothing_live_notices_a_laptop_that_has_stopped(demo, signed_in):
    page = signed_in("player")
    with page.expect_response("**/live/demo/?topics="):
        follow(page, "More")
    with page.expect_event("requestfailed", lambda sent: "/live/" in sent.url):
        demo.kill()
    follow(page, "Duels")
    expect(page.get_by_text(NO_ANSWER)).to_be_in_viewport()
    assert page.url.endswith("/more/")
    # The phone keeps this page, so it needs no laptop.
    follow(page, "My sheet")
    expect(page.get_by_text("Out of range.")).to_be_visible()


def test_signing_out_with_no_laptop_erases_nothing(signed_in):
    page = signed_in("player")
    show(page, "About")
    follow(page, "Edit notes")
    page.locator("textarea").fill("The key is under the ford.")
    notes = page.url
    follow(page, "More")
    page.wait_for_load_state()
    page.context.set_offline(True)
    press(page, "Sign out")
    expect(page.get_by_text(NO_ANSWER)).to_be_in_viewport()
    page.context.set_offline(False)
    assert api(page, "characters/")["results"]
    page.goto(notes)
    expect(page.locator("textarea")).to_have_value("The key is under the ford.")


def test_a_chosen_file_is_sent_once_the_laptop_is_back(demo, signed_in):
    page = signed_in("staff")
    page.goto(f"{demo.url}/c/demo/import/")
    roster = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"Player,Character\nWren,Osier\n"}
    page.locator("[type=file]").set_input_files(roster)
    page.context.set_offline(True)
    press(page, "Preview")
    expect(page.get_by_text(NO_ANSWER)).to_be_in_viewport()
    page.context.set_offline(False)
    press(page, "Send it again")
    expect(page.get_by_role("heading", name="Osier")).to_be_visible()
