"""The tradition editor, the page of all boards and the tavern's screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.arranging import api
from tests.browser.chromium import LAPTOP
from tests.browser.steps import fill, press

pytestmark = pytest.mark.browser
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
IN_SIGHT = """boards => boards.filter((board) => {
  const [box, stage] = [board, board.parentNode].map((each) => each.getBoundingClientRect());
  return box.top >= stage.top - 1 && box.bottom <= stage.bottom + 1 && stage.bottom <= innerHeight;
}).map((board) => board.id)"""


def clocked_duel(page, white, black):
    challenge = api(page, "challenges/", {"challenged": white, "challenger": black})
    path = f"challenges/{challenge['id']}/"
    version = api(page, f"{path}terms/", {"clock_seconds": 600})["progress"]["version"]
    api(page, f"{path}acceptance/", {"version": version})
    return api(page, f"{path}opening/", {"waiver": "It is late"})["duel"]


def counts_down(page, dial):
    """A refresh that is still on its way may set the dial back, so this tries a few times."""

    def seconds():
        minutes, rest = dial.text_content().split(":")
        return 60 * int(minutes) + int(rest)

    for _ in range(10):
        before = seconds()
        page.clock.fast_forward(5_000)
        if seconds() <= before - 4:
            return True
    return False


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
    made = api(page, "traditions/")["results"][-1]["tradition"]
    assert (made["name"], made["base_pool"], made["summon_ranks"]) == ("Fenland", 10, [1, 3])
    assert made["start"] == {
        "b1": "white wizard",
        "c3": "white pawn",
        "c6": "black pawn",
        "b8": "black wizard",
    }


def test_calls_and_clocks_are_live_and_the_tavern_turns_through_every_board(
    signed_in, device, demo
):
    hall = signed_in("organiser", LAPTOP)
    tavern = device(TELEVISION)
    tavern.clock.install()
    tavern.goto(api(hall, "display/", {})["url"])
    hall.goto(f"{demo.url}/c/demo/duels/boards/")
    duelists = [each["character"] for each in api(hall, "duelists/")["results"]]
    clocked = clocked_duel(hall, *duelists[-2:])
    api(hall, f"duels/{clocked}/actions/", {"after": 0, "action": "done"})
    for n in range(4):
        duel = api(hall, "duels/", {"white": duelists[2 * n], "black": duelists[2 * n + 1]})
    api(hall, f"duels/{duel['id']}/call/", {"side": "white", "reason": "A piece fell"})
    call = hall.locator(f"#call-{duel['id']}")
    expect(call).to_contain_text("A piece fell")
    expect(call.get_by_role("timer")).to_have_text(re.compile(r"0:(?!00)\d\d"))

    boards = tavern.locator(".glance")
    expect(boards.locator(".board")).to_have_count(hall.locator(".glance").count())
    expect(tavern.locator(f"#board-{duel['id']}")).to_contain_text("Referee called")
    seen = set()
    for _ in range(tavern.locator("#stage > *").count() * 2):
        seen.update(tavern.locator("#stage > :not([data-waiting]) .glance").evaluate_all(IN_SIGHT))
        tavern.clock.fast_forward(12_000)
    assert len(seen) == boards.count()
    assert tavern.evaluate("document.documentElement.scrollHeight") == 1080

    call.get_by_role("button", name="Answer the call").click()
    hall.wait_for_url(f"**/duels/{duel['id']}/")
    expect(tavern.locator(f"#board-{duel['id']}")).not_to_contain_text("Referee called")

    black, white = tavern.locator(f"#board-{clocked} .dial").all()
    expect(tavern.locator("#not-live")).to_be_hidden()
    assert counts_down(tavern, black)
    assert white.text_content() == "10:00"
    demo.kill()
    expect(tavern.locator("#not-live")).to_be_visible()
    # As on the duel's own board, the clock counts on and is marked as a guess.
    assert counts_down(tavern, black)
    assert black.evaluate("dial => getComputedStyle(dial, '::before').content") == '"≈"'


def test_the_tavern_shows_one_panel_before_its_script_has_loaded(signed_in, device):
    tavern = device(TELEVISION)
    tavern.route("**/js/boards/tavern*.js", lambda route: route.abort())
    tavern.goto(api(signed_in("organiser"), "display/", {})["url"])
    tavern.wait_for_url("**/boards/")
    first, *others = (panel.is_visible() for panel in tavern.locator("#stage > *").all())
    assert (first, set(others)) == (True, {False})


def test_the_tavern_fades_between_panels_but_not_as_it_loads(signed_in, device):
    tavern = device(TELEVISION)
    tavern.clock.install(time=0)
    tavern.clock.pause_at(60)
    tavern.goto(api(signed_in("organiser"), "display/", {})["url"])
    panel = tavern.locator("#stage > *").last
    expect(tavern.locator("#showing")).to_contain_text("1 of")
    expect(panel).to_have_css("transition-duration", "0s")
    press(tavern, "Next")
    expect(panel).to_have_css("transition-duration", "0.6s, 0.6s")
