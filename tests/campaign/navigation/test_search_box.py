import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larp.arena.stables.house import switch_arena
from larp.campaign.navigation.search import MOST_OF_A_KIND
from larp.campaign.people.members import add_member
from tests.cast import Script, browser_of


def found(cast, viewer, typed):
    reply = Script(viewer).get(cast.url("api-search"), {"q": typed}).json()
    return [(match["kind"], match["name"]) for match in reply["matches"]]


def test_the_only_match_is_opened_at_once(cast):
    laptop = browser_of(cast.staff)
    assert laptop.get(cast.url("search"), {"q": "YSÖL"}).url == cast.url("sheet", cast.ysolde)
    assert laptop.get(cast.url("search"), {"q": "badges"}).url == cast.url("event-pack")


def test_a_player_is_found_with_their_characters_and_each_match_opens(cast):
    assert found(cast, cast.staff, "riley") == [("character", "Marrow"), ("person", "Riley")]
    laptop = browser_of(cast.staff)
    for match in laptop.get(cast.url("search"), {"q": "riley"}).context["found"].matches:
        assert "Riley" in laptop.get(match.url).text


def test_players_of_one_name_are_told_apart(cast):
    add_member(cast.staff, "Riley", is_namesake=True)
    people = [name for kind, name in found(cast, cast.staff, "riley") if kind == "person"]
    assert people == ["Riley (plays Marrow)", "Riley (no character)"]


def test_a_page_is_found_by_other_words_but_its_label_counts_first(cast):
    assert found(cast, cast.staff, "downtime") == [("page", "BGAs")]
    assert found(cast, cast.staff, "roster") == [
        ("page", "Import a roster"),
        ("page", "Characters"),
    ]


@pytest.mark.parametrize("rank", ["player", "referee"])
@pytest.mark.parametrize("typed", ["Marrow", "Riley", "Lurker", "audit log", "settings"])
def test_nothing_is_found_that_could_not_be_opened(cast, rank, typed):
    cast.character("Lurker")
    assert found(cast, cast.organiser, typed)
    assert found(cast, getattr(cast, rank), typed) == []


def test_a_referee_finds_a_duelist_and_nobody_finds_another_campaign(cast):
    cast.duel()
    assert found(cast, cast.referee, "Marrow") == [("character", "Marrow")]
    assert found(cast, cast.organiser, "Otto") == []


def test_a_game_that_is_off_is_found_only_by_whoever_can_switch_it_on(cast):
    switch_arena(cast.organiser, False)
    assert found(cast, cast.staff, "arena") == []
    assert found(cast, cast.organiser, "arena") == [("page", "Arena settings")]


def test_many_matches_are_cut_short_and_cost_no_more_queries(cast):
    def search():
        with CaptureQueriesContext(connection) as queries:
            page = laptop.get(cast.url("search"), {"q": "extra"})
        return page, len(queries)

    laptop = browser_of(cast.staff)
    cast.character("Extra", new_player="Extra")
    _, before = search()
    for number in range(MOST_OF_A_KIND + 1):
        cast.character(f"Extra {number}", new_player=f"Extra {number}")
    page, after = search()
    assert (len(page.context["found"].matches), after) == (2 * MOST_OF_A_KIND, before)
    assert "There are more" in page.text


@pytest.mark.parametrize("typed", ["", " ", "\0", "(", "<b>x</b>", "x" * 5000])
def test_an_odd_search_finds_nothing_and_says_what_to_do(cast, typed):
    page = browser_of(cast.staff).get(cast.url("search"), {"q": typed})
    assert "the list of pages" in page.text
    assert "<b>x" not in page.text
