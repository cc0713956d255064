"""The tradition editor, the page of all boards and the tavern's screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP
from tests.browser.steps import fill, press

pytestmark = pytest.mark.browser
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}


def api(page, path, body=None):
    url = f"{page.url.partition('/c/')[0]}/api/v1/campaigns/demo/{path}"
    if body is None:
        return page.request.get(url).json()["results"]
    token = next(each["value"] for each in page.context.cookies() if "csrf" in each["name"])
    response = page.request.post(url, data=body, headers={"X-CSRFToken": token})
    assert response.ok, response.text()
    return response.json()


def test_staff_make_a_tradition_by_tap_and_keyboard(signed_in, demo):
    page = signed_in("staff")
    page.goto(f"{demo.url}/c/demo/duels/traditions/")
    page.get_by_role("link", name="Copy Running").click()
    verdict = page.locator("#playability")

    def square(name):
        return page.get_by_role("button", name=re.compile(f"^{name},"))

    press(page, "Clear the pawns")
    square("d7").tap()
    expect(verdict).to_contain_text("Black's wizard starts under attack")
    fill(page, {"Name": "Fenland"})
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Black's wizard starts under attack")

    square("d7").focus()
    for key in ("Space", "ArrowLeft", *["ArrowDown"] * 4, "Enter"):
        page.keyboard.press(key)
    press(page, "White wizard")
    square("b1").tap()
    press(page, "Mirror White for Black")
    page.get_by_role("group", name="Ranks for summons").get_by_label("Third").check()
    expect(square("c6")).to_have_accessible_name("c6, black pawn, black summons here")
    expect(page.locator("#words")).to_contain_text("your back or third rank")
    expect(verdict).to_contain_text("Playable.")
    press(page, "Save")
    expect(page.get_by_role("heading", name="Fenland")).to_be_visible()
    made = api(page, "traditions/")[-1]["tradition"]
    assert (made["name"], made["base_pool"], made["summon_ranks"]) == ("Fenland", 10, [1, 3])
    assert made["start"] == {
        "b1": "white wizard",
        "c3": "white pawn",
        "c6": "black pawn",
        "b8": "black wizard",
    }


def test_a_call_reaches_the_hall_and_the_tavern_turns_through_every_board(signed_in, device, demo):
    hall = signed_in("organiser", LAPTOP)
    tavern = device(TELEVISION)
    tavern.clock.install()
    tavern.goto(api(hall, "display/", {})["url"])
    hall.goto(f"{demo.url}/c/demo/duels/boards/")
    duelists = [each["character"] for each in api(hall, "duelists/")]
    for n in range(7):
        duel = api(hall, "duels/", {"white": duelists[2 * n], "black": duelists[2 * n + 1]})
    api(hall, f"duels/{duel['id']}/call/", {"side": "white", "reason": "A piece fell"})
    call = hall.locator(f"#call-{duel['id']}")
    expect(call).to_contain_text("A piece fell")
    expect(call.get_by_role("timer")).to_have_text(re.compile(r"0:(?!00)\d\d"))

    boards = tavern.locator(".glance")
    expect(boards).to_have_count(hall.locator(".glance").count())
    expect(tavern.locator(f"#board-{duel['id']}")).to_contain_text("Referee called")
    seen = set()
    for _ in range(tavern.locator("#stage > *").count() * 3):
        for board in tavern.locator("#stage > :not([data-waiting]) .glance").all():
            expect(board).to_be_in_viewport(ratio=0.99)
            seen.add(board.get_attribute("id"))
        tavern.clock.fast_forward(12_000)
    assert len(seen) == boards.count()
    assert tavern.evaluate("document.documentElement.scrollHeight") == 1080

    call.get_by_role("button", name="Answer the call").click()
    hall.wait_for_url(f"**/duels/{duel['id']}/")
    expect(tavern.locator(f"#board-{duel['id']}")).not_to_contain_text("Referee called")
