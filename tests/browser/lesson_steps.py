"""Taking the lessons, as a learner on a phone does."""

import re

from playwright.sync_api import expect

from tests.browser.steps import Board, follow

TITLES = ("The wizard and pawns", "The muster", "The salute", "Check and mate", "Promotion")


def open_lessons(page):
    follow(page, "Duels")
    page.get_by_role("link", name="Lessons", exact=True).click()
    expect(page.get_by_role("heading", name="Learn to duel")).to_be_visible()


def open_lesson(page, title):
    """From the list of lessons, or from the end of the one before."""
    follow(page, title)
    return lesson_board(page, title)


def lesson_board(page, title):
    """Waits for the lesson to open."""
    expect(page.get_by_role("heading", name=f"Lesson: {title}")).to_be_attached()
    expect(page.get_by_role("gridcell")).to_have_count(64)
    return Board(page)


def do_as_shown(board):
    """Presses "Show me", and taps what it says."""
    board.press("Show me")
    advice = board.verdict.inner_text()
    if "I am done" in advice:
        board.press("I am done")
        return
    if summon := re.match("Tap the (.+) in your hand", advice):
        board.in_hand(summon[1]).click()
    *squares, last = re.findall(r"\b[a-h][1-8]\b", advice)
    board.tap(*squares)
    if choice := re.search(r"Choose the (.+)\.", advice):
        board.square(last).click()
        board.choose(choice[1])
    else:
        board.tap(last)


def solve_step(board):
    while "Well done." not in board.verdict.inner_text():
        do_as_shown(board)


def finish_lesson(board):
    """Solves the open lesson's steps, from whichever it is at."""
    solve_step(board)
    while board.page.get_by_role("button", name="Next", exact=True).is_visible():
        board.press("Next")
        solve_step(board)
    expect(board.page.get_by_role("region", name="The lesson is finished")).to_be_visible()


def take_the_basics(page):
    """From any page of the campaign to the end of the last lesson, where "Practise now" is."""
    open_lessons(page)
    for title in TITLES:
        finish_lesson(open_lesson(page, title))
