import re
from html import unescape
from pathlib import Path

import pytest
from django.contrib.staticfiles.finders import find as find_static

from larp.arena.stables.house import switch_arena
from larp.campaign.campaigns.settings import change_settings
from larp.campaign.navigation.frame import sidebar
from larp.campaign.navigation.menu import links_for, tabs_for
from larp.scenes.traits.rulesets import set_rules
from tests.cast import browser_of


def test_crew_are_offered_a_characters_pages_once_they_have_one(cast):
    def offered(viewer):
        page = browser_of(viewer).get(cast.url("more")).text.partition("<main")[2]
        names = "my-sheet", "downtime", "my-bestiary"
        return [name for name in names if f'href="{cast.url(name)}"' in page]

    assert offered(cast.referee) == []
    # Staff read everyone's.
    assert offered(cast.staff) == ["my-bestiary"]
    # A player's sheet has a tab.
    assert offered(cast.player) == ["downtime", "my-bestiary"]
    cast.character("Hask", cast.referee)
    assert offered(cast.referee) == ["my-sheet", "downtime", "my-bestiary"]


def listed(cast, viewer):
    """The headings and links of the viewer's More, in order."""
    page = browser_of(viewer).get(cast.url("more")).text
    menu = page.partition("<main")[2].partition("<section")[0]
    return [unescape(each) for each in re.findall(r"(?:<h2>|</svg>)([^<]+)", menu)]


def sidebar_of(client, url):
    return client.get(url).text.partition('<nav class="sidebar"')[2]


@pytest.mark.parametrize("rank", ["player", "referee", "staff", "organiser"])
def test_every_page_on_offer_opens_and_has_its_icon(cast, rank):
    set_rules(cast.organiser, "ripples", is_on=True)
    viewer = getattr(cast, rank)
    client = browser_of(viewer)
    for link in links_for(viewer):
        assert client.get(link.url, follow=True).status_code == 200, link.label
        sprite, _, name = link.entry.icon.rpartition("/")
        drawings = Path(find_static(f"vendor/game-icons/{sprite or 'icons'}.svg"))
        assert f'id="{name}"' in drawings.read_text("utf-8"), link.label


def test_a_players_more_is_short_and_repeats_no_tab(cast):
    assert listed(cast, cast.player) == [
        *("Between events", "BGAs", "My details"),
        *("The rule book", "Formulas", "How a duel works", "Dueling traditions", "Odds calculator"),
        *("Dueling", "Summon workshop", "Learn to duel", "Practise dueling", "Puzzles"),
        "My bestiary",
    ]


def test_staff_find_print_first(cast):
    assert listed(cast, cast.staff)[:2] == ["At an event", "Print"]


def test_bgas_go_by_the_campaigns_word_and_only_where_it_has_them(cast):
    change_settings(cast.organiser, {"bga_term": "Errand {0}"})
    assert all("Errand {0}s" in listed(cast, viewer) for viewer in (cast.player, cast.staff))
    change_settings(cast.organiser, {"bgas_per_event": 0})
    assert all("Errand {0}s" not in listed(cast, viewer) for viewer in (cast.player, cast.staff))


def test_a_secret_cabal_puts_nothing_on_an_outsiders_menu(cast):
    cabal = cast.campaign.cabals.create(name="The Veil", is_secret=True)
    cast.campaign.characters.filter(pk=cast.marrow.pk).update(cabal=cabal)
    assert "Cabals" not in listed(cast, cast.player)
    assert "Cabals" in listed(cast, cast.rival)


@pytest.mark.parametrize(
    ("route", "marked"),
    [
        ("event-pack", ["Print"]),
        ("add-person", ["Staff and players"]),
        ("projects", ["BGAs"]),
        ("traditions", ["Dueling traditions"]),
        ("desk", []),
    ],
)
def test_the_sidebar_marks_where_you_are(cast, route, marked):
    sidebar = sidebar_of(browser_of(cast.organiser), cast.url(route))
    assert re.findall(r'aria-current="page">.*?</svg>([^<]+)', sidebar) == marked
    assert sidebar.count("<details open>") == 1


def test_the_sidebar_follows_a_switch_at_once(cast):
    laptop = browser_of(cast.staff)
    assert "The arena" in sidebar_of(laptop, cast.url("events"))
    switch_arena(cast.organiser, False)
    assert "The arena" not in sidebar_of(laptop, cast.url("events"))


def test_the_sidebar_asks_only_what_it_must(cast, django_assert_max_num_queries):
    tabs = tabs_for(cast.organiser)
    # Whether they play, whether any dice system is on, and whether skills or fields need approval.
    with django_assert_max_num_queries(4):
        assert "Print" in sidebar(cast.organiser, tabs, cast.url("desk"))


def test_only_staff_are_sent_the_sidebar_and_no_phone_keeps_it(cast):
    for viewer in (cast.player, cast.referee):
        page = browser_of(viewer).get(cast.url("formulas")).text
        assert not re.search("sidebar|staff.css|search-key|site-search", page)
    cast.character("Hask", cast.staff)
    kept = browser_of(cast.staff).get(cast.url("sheet-snapshot")).json()["page"]
    assert not re.search("sidebar|site-search", kept)
