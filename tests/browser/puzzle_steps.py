"""Solving one of the puzzles that every campaign starts with."""

import json
from importlib import resources

from playwright.sync_api import expect

from tests.browser.steps import Board, follow


def open_puzzle(page, mate_in=1):
    """From any page with the tabs. No search may have run, or the puzzle could be a new one."""
    follow(page, "More")
    follow(page, "Puzzles")
    page.get_by_role("link", name=f"Mate in {mate_in}", exact=True).click()
    board = Board(page)
    expect(board.situation).to_contain_text(f"to mate in {mate_in}")
    return board


def solution_of(page):
    """The turns of the puzzle on the page, looked up by its position."""
    pieces = json.loads(page.locator("#duel-state").text_content())["position"]["pieces"]
    lines = resources.files("dueling.puzzles").joinpath("stock.jsonl").read_text(encoding="utf-8")
    (found,) = (
        each
        for each in map(json.loads, lines.splitlines())
        if each["problem"]["position"]["pieces"] == pieces
    )
    return found["solution"]


def move(board, action):
    board.tap(action[:2], action[2:4])


def solve_puzzle(board):
    for turn in solution_of(board.page):
        move(board, turn["action"])
    expect(board.verdict).to_contain_text("Solved!")
