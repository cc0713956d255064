"""What a member does in practice."""

from playwright.sync_api import expect

from tests.browser.steps import Board, fill, follow, press


def start_practice(page, *choices, budgets=None):
    """From any page. Each choice is the start of a radio button's label."""
    follow(page, "Duels")
    page.get_by_role("main").get_by_role("link", name="My practice", exact=True).click()
    page.get_by_text("Change the choices").click()
    for choice in choices:
        page.get_by_role("radio", name=choice).check()
    fill(page, budgets or {})
    press(page, "Start practising")
    expect(page.get_by_role("gridcell")).to_have_count(64)
    return Board(page)


def await_turn(board, actions):
    """Waits until so many actions stand, and the member is to act."""
    expect(board.page.locator("#log button")).to_have_count(actions + 1)
    expect(board.situation).to_contain_text("Your")


def walk_into_a_warning(page):
    """Starts a duel, and tries to give away a Gargoyle. Returns the board and that square.

    The Novice has only pawns, and one move before the blunder. Whichever it makes, a pawn
    attacks b7 or a6.
    """
    budgets = {"Your budget": "20", "Partner's budget": "0"}
    board = start_practice(page, "Novice:", "Arcane", "White", "Always", budgets=budgets)
    board.in_hand("Gargoyle").tap()
    board.tap("b2")
    await_turn(board, 2)
    board.press("I am done")
    await_turn(board, 3)
    board.tap("b2", "b6")
    await_turn(board, 5)
    square = "a6" if board.square("b7").get_attribute("data-piece") else "b7"
    board.tap("b6", square)
    expect(board.verdict).to_contain_text(f"Gargoyle on {square}")
    expect(board.verdict).to_contain_text("Not played yet.")
    expect(page.get_by_role("button", name=f"threat to {square}")).to_have_count(1)
    return board, square


def play_it_anyway_and_resign(board, square):
    """The Novice always takes so large a gift."""
    board.press("Play it anyway")
    board.expect(square, "Black's pawn")
    board.press("Resign")
    board.press("Yes: resign")
    expect(board.situation).to_contain_text("You lost.")


def lose_by_a_blunder(page):
    """Loses a duel whose sixth action drops the Gargoyle. Returns the square where it fell."""
    board, square = walk_into_a_warning(page)
    play_it_anyway_and_resign(board, square)
    return square
