"""Names are found and sorted in one way, on every page and in the API."""

import pytest

from larp.campaign.characters.cabals import create_cabal
from larp.campaign.characters.services import update_character
from larp.campaign.formulas.services import create_formula
from larp.campaign.ledger.awards import award
from larp.campaign.npcs.services import create_template
from larp.campaign.people.members import add_member
from tests.cast import Script, browser_of
from tests.names import FOUND, NAMES

IN_ORDER = [
    *("Æthel", "de Vries", "Dora", "Eowyn", "Éowyn", "Ezra", "Łucja", "Oakes", "O'Brien"),
    *("Ørn", "Red-Rob", "Redd", "Wolf 2", "Wolf 10", "Wolfe", "Zed"),
]
API = "/api/v1/campaigns/camp/"


def searched(find):
    """Which of NAMES each search finds, given a function that returns all that it lists."""
    listed = {typed: " ".join(map(str, find(typed))) for typed in FOUND}
    return {typed: [name for name in NAMES if name in text] for typed, text in listed.items()}


def test_a_character_is_found_however_the_name_is_typed(cast):
    for name in NAMES:
        cast.character(name)
    staff = browser_of(cast.staff)

    def find(typed):
        return staff.get(cast.url("characters"), {"q": typed}).context["page"]

    assert searched(find) == FOUND


def test_the_api_finds_a_character_by_their_players_name(cast):
    for name in NAMES:
        update_character(cast.staff, cast.character("X"), {"player": add_member(cast.staff, name)})
    script = Script(cast.staff)

    def find(typed):
        rows = script.get(f"{API}characters/", {"q": typed}).json()["results"]
        return [row["player_name"] for row in rows]

    assert searched(find) == FOUND


def test_the_desk_finds_a_person_however_the_name_is_typed(cast):
    for name in NAMES:
        add_member(cast.staff, name)
    staff = browser_of(cast.staff)

    def find(typed):
        return staff.get(cast.url("desk"), {"q": typed}).context["matches"]

    assert searched(find) == FOUND


def test_the_log_finds_a_name_in_what_it_says(cast):
    for name in NAMES:
        create_cabal(cast.staff, name)
    staff = browser_of(cast.staff)

    def find(typed):
        return [row.summary for row in staff.get(cast.url("log"), {"q": typed}).context["page"]]

    assert searched(find) == FOUND


@pytest.mark.parametrize("place", ["reason", "character"])
def test_the_ledger_finds_a_name_in_a_reason_or_a_character(cast, place):
    for name in NAMES:
        character = cast.character(name) if place == "character" else cast.marrow
        award(cast.staff, [character], "bones", 1, name if place == "reason" else "Luck")
    staff = browser_of(cast.staff)

    def find(typed):
        page = staff.get(cast.url("log"), {"q": typed, "in": "ledger"}).context["page"]
        return [getattr(row, place) for row in page]

    assert searched(find) == FOUND


def test_a_word_may_be_in_one_name_and_the_next_in_another(cast):
    page = browser_of(cast.staff).get(cast.url("characters"), {"q": "pat, yso\0"})
    assert list(page.context["page"]) == [cast.ysolde]


def add_formula(viewer, name):
    code = "Q" + chr(ord("A") + IN_ORDER.index(name))
    card = {"movement": "W", "cost": 3, "limit": 1, "type": "beast", "icon": "summon"}
    create_formula(viewer, card | {"code": code, "name": name, "rarity": "rare"})


MAKERS = {
    "members/": lambda cast, name: add_member(cast.staff, name),
    "characters/": lambda cast, name: cast.character(name),
    "cabals/": lambda cast, name: create_cabal(cast.staff, name),
    "npc-templates/": lambda cast, name: create_template(cast.staff, {"name": name}),
    "formulas/": lambda cast, name: add_formula(cast.staff, name),
}


@pytest.mark.parametrize("listing", MAKERS)
def test_lists_are_in_the_order_of_a_dictionary(cast, listing):
    for name in reversed(IN_ORDER):
        MAKERS[listing](cast, name)
    rows = Script(cast.organiser).get(API + listing).json()["results"]
    assert [row["name"] for row in rows if row["name"] in IN_ORDER] == IN_ORDER


def test_names_that_differ_only_in_accents_or_hyphens_are_all_allowed(cast):
    names = ["Mary Jane", "Mary-Jane", "Mueller", "Muller", "Müller"]
    people = [add_member(cast.staff, name) for name in names]
    characters = [cast.character(name, cast.player) for name in names]
    assert len(set(people)) == len(set(characters)) == len(names)


def test_a_renamed_character_moves_to_their_new_place(cast):
    update_character(cast.staff, cast.ysolde, {"name": "Éowyn"})
    page = browser_of(cast.staff).get(cast.url("characters")).context["page"]
    assert [each.name for each in page] == ["Éowyn", "Marrow"]
