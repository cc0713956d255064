"""A player's and a referee's main jobs, on plain http, in Chromium, WebKit and Firefox."""

import json

import pytest

from tests.browser.engines.fixtures import camp, phone  # noqa: F401
from tests.browser.test_phone import notes_in_ledger

# ruff: noqa: F811  (the fixtures are imported)
pytestmark = pytest.mark.browser


def spend(phone, amount, note):
    phone.wait_for("!document.querySelector('.settling')")
    phone.tap("Add Fatigue")
    phone.type("#reason-fatigue", f"note {note}")
    phone.wait_for("!document.getElementById('pad-fatigue').style.pointerEvents")
    phone.tap("", f"#pad-fatigue button[value='{amount}']")


def test_the_sheet_reopens_out_of_range_and_its_spends_arrive(camp, phone):
    slip = camp.demo_link("player")
    phone.scan(slip)
    phone.keeps("sheet")
    assert phone.run("[isSecureContext, innerWidth]") == [False, 390]
    bones = int(phone.run("document.querySelector('#pool-fatigue [data-available]').textContent"))

    camp.kill()
    phone.new_tab()
    phone.open(f"{camp.url}/c/demo/me/")
    phone.sees("Out of range")
    spend(phone, 2, "a")
    phone.sees("Pending: +2 Fatigue")
    phone.sees("before you go home")

    phone.restart()
    phone.open(camp.url)
    phone.sees("Pending: +2 Fatigue")
    phone.scan(slip)
    phone.sees("Out of range")
    spend(phone, 1, "b")
    phone.sees(str(bones - 3), "#pool-fatigue [data-available]")

    camp.start()
    phone.sees("Recorded +1 Fatigue")
    assert notes_in_ledger(camp) == ["a", "b"]
    # In range, the kept copy of a slip's page must not stand in the way of signing in.
    phone.scan(camp.demo_link("staff"))
    phone.sees("How the desk works")


def test_a_script_that_does_not_load_leaves_the_plain_sheet(camp, phone):
    for script in camp.data.glob("demo/static/js/sheet/totals.*"):
        script.unlink()
    phone.scan(camp.demo_link("player"))
    phone.sees("This browser could not keep your sheet")
    phone.wait_for("document.readyState === 'complete'")
    spend(phone, 2, "plain")
    phone.sees("Recorded +2 Fatigue")
    assert notes_in_ledger(camp) == ["plain"]


def choose(phone, label, name):
    """The drivers cannot all work a menu that the browser draws itself."""
    phone.wait_for(f"""(() => {{
        const named = (label) => label.textContent.trim() === {json.dumps(label)};
        const menu = [...document.querySelectorAll("label")].find(named)?.control;
        const option = [...(menu?.options ?? [])].find((each) => each.text.includes("{name}"));
        return option && (option.selected = true);
    }})()""")


def settle(phone):
    phone.wait_for("document.getElementById('duel')?.ariaBusy !== 'true'")


def tap_squares(phone, *squares):
    for square in squares:
        phone.tap("", f"#board [data-square={square}]")
        settle(phone)


def summon(phone, side, formula, square):
    phone.tap(f"Open {side}'s hand")
    phone.tap(formula, "dialog[open] button")
    phone.wait_for(f"document.querySelector('#board [data-square={square}].target')")
    tap_squares(phone, square)
    phone.sees(f"{side}'s {formula}", f"#board [data-square={square}]")


def test_a_duel_is_refereed_to_mate(camp, phone):
    phone.scan(camp.demo_link("referee"))
    phone.tap("Quick board")
    phone.wait_for("document.readyState === 'complete' && location.pathname.endsWith('/new/')")
    choose(phone, "White", "Ysolde")
    choose(phone, "Black", "Brannoch")
    phone.tap("Arcane")
    phone.tap("Start the duel")

    summon(phone, "White", "Djinn", "e2")
    summon(phone, "Black", "Hound", "d7")
    phone.tap("White is done")
    settle(phone)
    summon(phone, "Black", "Wisp", "e7")
    summon(phone, "Black", "Imp", "f7")
    phone.tap("Black is done")
    phone.sees("White to move", "#situation")
    assert phone.run("document.documentElement.scrollWidth <= innerWidth")

    tap_squares(phone, "e2", "f5")
    phone.sees("White's first move is a salute", "#verdict")
    tap_squares(phone, "a1", "a2", "h8", "h7")
    tap_squares(phone, "e2", "f5")
    phone.sees("White wins by checkmate.", "#situation")
