import re

import pytest
from playwright.sync_api import expect

from dueling.rules import Movement
from tests.browser.arranging import api
from tests.browser.axe import problems
from tests.browser.chromium import LAPTOP
from tests.browser.puzzle_steps import move, open_puzzle, solution_of, solve_puzzle
from tests.browser.steps import follow

pytestmark = pytest.mark.browser

SIX_OF_THESE = """(list, words) => {
  const piece = list.firstElementChild;
  piece.querySelector("p").textContent = words;
  list.replaceChildren(...Array.from({ length: 6 }, () => piece.cloneNode(true)));
}"""

TELEVISION = {"viewport": {"width": 1920, "height": 1080}}


def test_a_solver_slips_takes_a_hint_solves_and_gives_up_the_next(signed_in):
    # The demo's player is in a real duel.
    page = signed_in("referee")
    page.set_viewport_size({"width": 360, "height": 740})
    board = open_puzzle(page, mate_in=2)
    first = solution_of(page)[0]

    move(board, min(action for action in first["escapes"] if "=" not in action))
    expect(board.verdict).to_contain_text("Now there is no mate in 1 move.")
    board.press("Try again")
    board.press("Hint")
    expect(board.verdict).to_contain_text("Hint.")
    assert board.marked("hinted") == [first["action"][:2]]
    solve_puzzle(board)
    assert problems(page) == []

    solved = page.url
    follow(page, "Next puzzle")
    expect(page).not_to_have_url(solved)
    expect(board.situation).to_contain_text("to mate in")
    board.press("Give up")
    expect(board.situation).to_contain_text("wins by checkmate")
    follow(page, "All puzzles")
    expect(page.locator(f"a[href$='{solved.split('/duels/')[1]}']").last).to_contain_text("Solved,")
    expect(page.get_by_text("Solution shown").first).to_be_visible()
    assert problems(page) == []


def test_staff_print_a_prop_on_one_page_and_the_tavern_shows_todays(signed_in, device):
    page = signed_in("staff", LAPTOP)
    open_puzzle(page)
    follow(page, "Print as a prop")
    expect(page.get_by_role("img", name=re.compile("to mate in 1"))).to_be_visible()
    page.locator(".movements").evaluate(SIX_OF_THESE, Movement.parse("FyafsFmpRcnNDD").describe())
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
    follow(page, "The solution, for staff")
    expect(page.get_by_role("listitem")).to_contain_text("giving check")
    page.go_back()
    follow(page, "Back")

    tavern = device(TELEVISION)
    tavern.clock.install(time=0)
    tavern.clock.pause_at(60)
    tavern.goto(api(page, "display/", {})["url"])
    expect(tavern.locator("#showing")).to_contain_text("1 of")
    daily, panels, showings = tavern.locator("#daily"), tavern.locator("#stage > *").count(), 0
    for _ in range(3 * panels):
        tavern.clock.fast_forward(12_000)
        showings += daily.get_attribute("data-waiting") is None
    # The demo has live boards, which come round more often.
    assert showings == 1
