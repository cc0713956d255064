"""Every kind of page that test_every_page.py leaves: staff's, and those around signing in."""

import re

import pytest

from tests.browser.arranging import api, id_of
from tests.browser.axe import problems
from tests.browser.steps import Board, press
from tests.browser.walk import OTHER_PAGES, SCREENS, SMALL_PHONE, crawl, post, problems_in
from tests.cast import PASSWORD
from tests.server import bonecaster

pytestmark = pytest.mark.browser
UPLOADS = {
    "import/": "character,bones\nThe Imported One,12\n",
    "import/formulas/": "code,name,movement,cost,limit,type,rarity\nOWL,Owl,N,5,2,beast,rare\n",
    "import/rituals/": "name,bones,fatigue\nHush,3,1\n",
    "import/spells/": "name,cost\nHush,1\n",
    "import/skills/": "name,ranks\nHush,1\n",
    "import/fields/": "name\nHush\n",
    "downtime/import/": "character,kind,text\nYsolde Varrow,plot,I listen at doors.\n",
}
# Pages of play whose links lead staff further.
DOORS = {
    *("arena", "bga", "cabals", "characters", "formula", "formulas", "item", "project"),
    *("ritual", "rituals", "skill", "skills", "spell", "spells", "buy-skills", "buy-skill"),
    *("event", "puzzle", "puzzles", "tokens", "traditions", "traits"),
}
OUTSIDE = ("/sign-in/", "/sign-in/code/", "/in/?in-range", "/display/")


def previews(owner, site):
    event = id_of(owner, "events", "Salt and Tallow")
    uploads = UPLOADS | {f"events/{event}/registrations/import/": "player\nRobin\n"}
    for path, text in uploads.items():
        file = {"name": "rows.csv", "mimeType": "text/csv", "buffer": text.encode()}
        yield post(owner, f"{site}/{path}", file=file)


@pytest.mark.parametrize("screen", SCREENS)
def test_every_other_page_in_both_themes(device, demo, screen):
    site, owner, tavern, blank = f"{demo.url}/c/demo", *(device(screen) for _ in range(3))
    reset = bonecaster(demo.data, "--demo", "password", "organiser", input=PASSWORD)
    assert reset.returncode == 0, reset.stderr
    post(owner, f"{demo.url}/sign-in/", username="organiser", password=PASSWORD)
    owner.goto(f"{site}/more/")
    new = {"name": "Empty", "time_zone": "UTC", "organiser_name": "Olive"}
    empty = post(owner, f"{demo.url}/campaigns/new/", **new)
    tavern.goto(api(owner, "display/", {})["url"])
    tavern.wait_for_url("**/boards/")

    ysolde = f"{site}/characters/{id_of(owner, 'characters', 'Ysolde')}/"
    # Only those who play have a link to the second.
    starts = [f"{demo.url}/", f"{site}/me/", f"{site}/more/", ysolde]
    starts.append(f"{ysolde}skills/")
    samples = [
        *crawl(owner, [*starts, *previews(owner, site)], OTHER_PAGES, DOORS),
        *crawl(owner, [empty, f"{demo.url}/c/empty/more/"], OTHER_PAGES - {"api-docs"}),
        *crawl(tavern, [tavern.url], {"display"}),
        *crawl(blank, [demo.url + path for path in OUTSIDE], OTHER_PAGES - {"home"}),
    ]
    blank.goto(f"{demo.url}/sign-in/")
    unreached = OTHER_PAGES - {sample.name for sample in samples}
    assert (unreached, problems_in(samples, blank)) == (set(), {})


def test_the_boards_dialogs_a_failed_form_and_an_error(signed_in, demo):
    page = signed_in("referee", SMALL_PHONE)
    board = Board.start(page, "Marrow", "Brannoch")
    for button in ("Open White's hand", "Resign", "Ruling", "Set up"):
        press(page, button)
        if "hand" in button:
            page.get_by_role("button", name=re.compile("Dragon")).wait_for()
        assert problems(page) == [], button
        page.keyboard.press("Escape")
        board.settle()
    page.goto(f"{demo.url}/sign-in/")
    page.get_by_label("Code from the desk").fill("wrong")
    press(page, "Use the code")
    page.get_by_role("alert").wait_for()
    assert problems(page) == []
    page.goto(f"{demo.url}/nowhere/")
    assert problems(page) == []
