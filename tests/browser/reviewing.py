"""What a player does with a review."""

from playwright.sync_api import expect

from tests.browser.steps import Board, follow, press

# The engine gives way to everything else on the computer.
PATIENCE_MS = 180_000


def open_review(page):
    """From a finished board, and wait until it has been worked out."""
    follow(page, "Review this duel")
    expect(page.get_by_role("img", name="Who stood better")).to_be_visible(timeout=PATIENCE_MS)
    expect(page.locator("#log [aria-current]")).to_have_count(1)
    return Board(page)


def find_blunder(page, reason):
    """Press "Next mistake" until it comes to one with these words."""
    verdict = page.locator("#verdict")
    for _ in range(page.locator("#log .sign").count()):
        press(page, "Next mistake")
        if reason in verdict.inner_text():
            break
    expect(verdict).to_contain_text(reason)
    expect(verdict).to_contain_text("Better:")


def try_the_best_instead(page):
    """From a mistake, play the engine's choice on the board for other lines."""
    follow(page, "Try another move")
    expect(page.locator("#opinion-words")).to_contain_text("Best:", timeout=PATIENCE_MS)
    Board(page).press("Play the best")
    expect(page.get_by_role("button", name="Take back")).to_be_enabled()
    return Board(page)
