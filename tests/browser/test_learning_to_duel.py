"""From an empty campaign, a newcomer learns the duel on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP
from tests.browser.lesson_steps import take_the_basics
from tests.browser.practice_steps import lose_by_a_blunder
from tests.browser.puzzle_steps import open_puzzle, solve_puzzle
from tests.browser.reviewing import find_blunder, open_review
from tests.browser.steps import fill, follow, press
from tests.cast import PASSWORD
from tests.server import Server

pytestmark = pytest.mark.browser


def sign_in_a_newcomer(desk, phone, server):
    desk.goto(server.setup_link)
    fill(desk, {"Name of the campaign": "Ammerlode", "Your name": "Olive"})
    fill(desk, {"Username": "olive", "Password": PASSWORD})
    press(desk, "Start the campaign")
    follow(desk, "Characters")
    follow(desk, "New character")
    fill(desk, {"Character's name": "Wren", "New player's name": "Alex", "Bones": "20"})
    press(desk, "Create")
    press(desk, "Sign-in link")
    phone.goto(desk.get_by_label("The same link").input_value())
    expect(phone.get_by_role("heading", name="20 available bones")).to_be_visible()


def test_a_newcomer_takes_the_lessons_loses_finds_out_why_and_solves_a_puzzle(device, tmp_path):
    with Server(tmp_path / "data") as server:
        phone = device()
        sign_in_a_newcomer(device(LAPTOP), phone, server)
        take_the_basics(phone)
        expect(phone.get_by_role("button", name="Practise now")).to_be_visible()
        square = lose_by_a_blunder(phone)
        open_review(phone)
        find_blunder(phone, f"This left the Gargoyle on {square} to be taken.")
        solve_puzzle(open_puzzle(phone))
