"""Each kind of page that players and referees reach is accessible, and fits a small phone.

The rest are in test_every_staff_page.py, so that two workers can share the walk.
"""

import pytest

from tests.browser.arranging import id_of
from tests.browser.axe import problems
from tests.browser.walk import PLAY_PAGES, SCREENS, crawl, post, problems_in

pytestmark = pytest.mark.browser
# Elsewhere a referee sees what a player sees, or part of what staff see.
REFEREES_OWN = {"more", "characters", "sheet", "duels", "duel", "scenes", "pair-tournament"}
DESIGN = {"name": "Strider", "movement": "C", "type": "beast", "icon": "cricket"}


def what_the_demo_lacks(site, player, referee, ysolde):
    downtime = f"{site}/downtime/of/{ysolde}"
    post(player, f"{downtime}/new/", kind="plot", text="I listen at doors.", keep="")
    cup = {"name": "Cup", "format": "swiss", "tradition": "arcane"}
    return (
        [
            # A script draws a player's own sheet, so the walk cannot see its links.
            f"{site}/characters/{ysolde}/history/",
            post(player, f"{downtime}/propose/", **DESIGN),
            # Only the search box leads here.
            f"{site}/search/?q=r",
            f"{site}/arena/new/teams/?way=computer&character={ysolde}",
        ],
        [post(referee, f"{site}/duels/tournaments/new/", **cup)],
    )


@pytest.mark.parametrize("screen", SCREENS)
def test_every_page_of_play_in_both_themes(signed_in, device, demo, screen):
    site, blank = f"{demo.url}/c/demo", device(screen)
    player, referee, staff = (signed_in(role, screen) for role in ("player", "referee", "staff"))
    ysolde = id_of(staff, "characters", "Ysolde")
    players, referees = what_the_demo_lacks(site, player, referee, ysolde)
    starts = [f"{site}/more/", f"{site}/characters/{ysolde}/"]
    samples = [
        *crawl(player, starts + players, PLAY_PAGES),
        *crawl(referee, starts[:1] + referees, REFEREES_OWN),
        *crawl(staff, starts, PLAY_PAGES),
    ]
    blank.goto(f"{demo.url}/sign-in/")
    unreached = PLAY_PAGES - {sample.name for sample in samples}
    assert (unreached, problems_in(samples, blank)) == (set(), {})

    # The check can fail: here is a fault of each sort, one of them in daylight alone.
    blank.goto(f"{demo.url}/sign-in/")
    blank.evaluate("""() => {
      document.querySelector("h1").style.color = "#eee";
      document.querySelector("form").style.width = "2000px";
      document.querySelector("form button").textContent = "";
    }""")
    found = [each.partition(":")[0] for each in problems(blank, may_thin_out=True)]
    assert found == ["scrolls sideways", "color-contrast (light)", "button-name (dark)"]
