"""A whole duel with the server stopped, in each engine, on an insecure origin."""

import pytest

from tests.browser.engines.fixtures import camp, phone  # noqa: F401

pytestmark = pytest.mark.browser

# Ysolde mates with two Gargoyles, whichever colour she has drawn.
MATES = {
    "white": ["GAR@a2", "done", "gargoyle@h2", "done", "Ra7", "h6", "h2", "e2"],
    "black": ["done", "GAR@a7", "gargoyle@h7", "done", "h3", "Ra2", "g3", "h7", "e7"],
}


def test_a_duel_refereed_with_no_server_counts_in_its_tournament(camp, phone):  # noqa: F811
    def judge(action):
        phone.run("document.querySelector('#typed').reset()")
        phone.type("#typed input", action)
        phone.tap(selector="#typed button")

    slip = camp.demo_link("referee")
    phone.scan(slip)
    phone.keeps("board")
    assert phone.run("isSecureContext") is False
    camp.kill()
    phone.restart()

    phone.scan(slip)
    phone.sees("you are out of range")
    phone.tap("Teodor Ash", "#listed-games button")
    phone.sees("White summons, or is done.")
    white = phone.run("document.querySelector('#seat-white').innerText")
    side = "white" if "Ysolde" in white else "black"
    judge("a1a2")
    phone.sees("No piece moves until both sides are done summoning.")
    *typed, origin, target = MATES[side]
    for action in typed:
        judge(action)
        phone.wait_for("document.querySelector('#typed input').value === ''")
    for square in (origin, target):
        phone.tap(selector=f"#board [data-square={square}]")
    phone.sees(f"{side.capitalize()} wins by checkmate.")
    phone.sees("On this phone", "#sending")

    camp.start()
    phone.sees("Sent", "#sending")
    phone.tap("See it on the site")
    phone.tap("A game of The Tallow Fen Open")
    phone.sees("Teodor Ash", ".game")
    games = "[...document.querySelectorAll('.game')]"
    own = f"{games}.find((each) => ['Teodor', 'Ysolde'].every((n) => each.innerText.includes(n)))"
    assert "Played" in phone.run(f"{own}.innerText")
    assert "Ysolde Varrow" in phone.run(f"{own}.querySelector('.has-won').innerText")
