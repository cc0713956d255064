"""Two players may share a name, but never by accident, and can always be told apart."""

import pytest

from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.labels import member_labels, picker_labels
from larp.campaign.people.members import add_member, update_member
from larp.campaign.spreadsheets.roster.file import read_roster
from larp.campaign.spreadsheets.roster.plan import plan_import
from tests.cast import browser_of
from tests.helpers import form_values, refused
from tests.pages import words


@pytest.fixture
def other_pat(cast):
    return Viewer.of(add_member(cast.staff, "Pat", is_namesake=True))


def plan(cast, *rows):
    text = "\n".join(["player,character,notes", *rows])
    return plan_import(cast.staff, read_roster(cast.staff, text.encode()))


def test_a_walk_in_with_a_known_name_asks_for_a_tick(cast):
    browser, url = browser_of(cast.staff), cast.url("walk-in", cast.event())
    blank = browser.get(url)
    assert "is_namesake" not in blank.text
    asked = browser.post(
        url, form_values(blank) | {"new_player": "pat", "name": "Wren", "bones": "12"}
    )
    assert "Pat is already in this campaign, playing Ysolde" in words(asked)
    assert "This is a different person with the same name" in words(asked)
    made = browser.post(url, form_values(asked) | {"is_namesake": "on"}, follow=True)
    assert "pat (plays Wren)" in words(made)
    assert "Pat (plays Ysolde)" in words(browser.get(cast.url("new-character")))


def test_only_a_rename_onto_a_known_name_needs_confirming(cast, other_pat):
    update_member(cast.staff, other_pat.member, "PAT")
    with refused("invalid", match="already in this campaign"):
        update_member(cast.staff, cast.rival.member, "Pat")
    assert update_member(cast.staff, cast.rival.member, "Pat", is_namesake=True).name == "Pat"


def test_no_two_labels_are_alike(cast, other_pat):
    add_member(cast.staff, "Pat", is_namesake=True)
    labels = member_labels(cast.campaign.members.filter(name="Pat"))
    assert list(labels.values()) == [
        "Pat (plays Ysolde)",
        "Pat (no character, no. 1)",
        "Pat (no character, no. 2)",
    ]
    twins = [cast.ysolde, cast.character("Ysolde", other_pat)]
    assert list(picker_labels(twins).values()) == ["Ysolde (Pat, no. 1)", "Ysolde (Pat, no. 2)"]


def test_an_import_tells_namesakes_apart_by_their_characters_or_says_that_it_cannot(
    cast, other_pat
):
    wren = cast.character("Wren", other_pat)
    known = plan(cast, "Pat,Wren,A", "Pat,Ysolde,B")
    assert [each.character for each in known.changes] == [wren, cast.ysolde]
    assert "2 players are called Pat" in plan(cast, "Pat,Newcomer,A").errors[2][0]
    cast.character("Ysolde", other_pat)
    assert "2 players are called Pat" in plan(cast, "Pat,Ysolde,A").errors[2][0]
