"""Pickers tell apart characters of one name, and give away nothing by doing so."""

import pytest

from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.services import update_character
from larp.campaign.learning.catalogue import create_ability
from larp.campaign.ledger.stocks import give_item
from larp.campaign.people.members import add_member
from larp.campaign.rituals.models import Ritual
from tests.cast import browser_of


@pytest.fixture
def brams(cast):
    players = [Viewer.of(add_member(cast.staff, name)) for name in ("Ann", "Bob")]
    return [cast.character("Bram", player) for player in players]


def page_of(cast, viewer, route):
    things = {
        "item": lambda: give_item(cast.staff, cast.ysolde, "Lantern"),
        "cast": lambda: create_ability(
            cast.staff,
            Ritual,
            {"name": "Ward", "bones_needed": 4, "fatigue_cost": 2, "is_cooperative": True},
        ),
    }
    address = cast.url(route, things[route]()) if route in things else cast.url(route)
    reply = browser_of(viewer).get(address)
    assert reply.status_code == 200
    return reply.text


@pytest.mark.parametrize(
    ("role", "route"),
    [
        *(("player", route) for route in ("item", "cast", "new-challenge")),
        *(("staff", route) for route in ("award", "award-runes", "overview", "stables")),
    ],
)
def test_two_of_one_name_are_shown_with_their_players(cast, brams, role, route):
    page = page_of(cast, getattr(cast, role), route)
    assert "Bram (Ann)" in page
    assert "Bram (Bob)" in page
    assert "Marrow" in page
    assert "Riley" not in page


def test_staff_can_tell_an_npc_from_a_players_character(cast):
    cast.character("Märrow")
    page = page_of(cast, cast.staff, "award")
    assert "Marrow (Riley)" in page
    assert "Märrow (NPC)" in page


def test_a_namesake_who_is_not_offered_still_counts(cast):
    cast.character("Ysolde", cast.rival)
    assert "Ysolde (Riley)" in page_of(cast, cast.player, "new-challenge")


def test_a_label_tells_a_player_nothing_of_an_npc_or_a_retired_character(cast):
    cast.character("Marrow")
    update_character(cast.staff, cast.character("Marrow", cast.referee), {"status": "retired"})
    page = page_of(cast, cast.player, "new-challenge")
    assert ">Marrow</option>" in page
    assert "Marrow (" not in page
