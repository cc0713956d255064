"""Nobody loses a formula unless staff ask for that, and players hear of what staff do."""

import pytest

from larp.campaign.formulas.queries import formulas_known_to
from larp.campaign.formulas.services import grant_formulas, revise_formula, withdraw_formula
from larp.campaign.spreadsheets.formula_file import read_formulas
from larp.campaign.spreadsheets.formula_import import import_formulas
from larp.campaign.spreadsheets.roster.file import read_roster
from larp.campaign.spreadsheets.roster.saving import import_roster
from tests.cast import Script, browser_of
from tests.helpers import form_values, refused

pytestmark = pytest.mark.any_database


def knows(character, code="GAR"):
    return code in [formula.code for formula in formulas_known_to(character)]


def notices(character):
    return [notice.text for notice in character.notices.all()]


def by_form(cast, **choice):
    desk, url = browser_of(cast.staff), cast.url("edit-formula", "GAR")
    values = form_values(desk.get(url)) | {"rarity": "rare", "note": "Too strong"} | choice
    assert desk.post(url, values).status_code == 302


def by_api(cast, **choice):
    reply = Script(cast.staff).patch(cast.url("api-formula", "GAR"), {"rarity": "rare"} | choice)
    assert reply.status_code == 200


@pytest.mark.parametrize("make_rare", [by_form, by_api])
def test_those_who_knew_a_common_formula_keep_it(cast, make_rare):
    make_rare(cast)
    assert knows(cast.ysolde)
    assert knows(cast.marrow)
    assert not knows(cast.character("Newcomer"))
    assert notices(cast.ysolde) == []


@pytest.mark.parametrize("make_rare", [by_form, by_api])
def test_staff_can_take_it_from_all_who_never_learned_it(cast, make_rare):
    gargoyle = cast.campaign.formulas.get(code="GAR")
    revise_formula(cast.staff, gargoyle, {"rarity": "rare"})
    withdraw_formula(cast.staff, cast.marrow, "GAR")
    grant_formulas(cast.staff, cast.marrow, ["GAR"], "A tome")
    revise_formula(cast.staff, gargoyle, {"rarity": "common"})

    make_rare(cast, withdraw=True)
    assert (knows(cast.ysolde), knows(cast.marrow)) == (False, True)
    assert notices(cast.ysolde) == [
        "The Gargoyle is not common any more, so it has left your grimoire."
    ]
    assert not any("common" in text for text in notices(cast.marrow))


def test_the_form_asks_only_about_a_common_formula(cast):
    desk = browser_of(cast.staff)
    assert "If it stops being common" in desk.get(cast.url("edit-formula", "GAR")).text
    assert "If it stops being common" not in desk.get(cast.url("edit-formula", "SAL")).text


def test_an_import_asks_first_and_tells_those_who_lose_it(cast):
    file = read_formulas(cast.staff, b"code,rarity\nGAR,rare\n")
    with refused("losses_unconfirmed"):
        import_formulas(cast.staff, file)
    import_formulas(cast.staff, file, allow_losses=True)
    assert not knows(cast.ysolde)
    assert "has left your grimoire" in notices(cast.ysolde)[0]


def test_a_player_is_told_of_a_grant_and_a_withdrawal_but_not_of_a_repeat(cast):
    for _ in range(2):
        grant_formulas(cast.staff, cast.ysolde, ["ROC", "DRA", "SAL"])
    for _ in range(2):
        withdraw_formula(cast.staff, cast.ysolde, "SAL")
    assert notices(cast.ysolde) == [
        "Stan took the Salamander out of your grimoire.",
        "Stan added the Roc and the Dragon to your grimoire.",
    ]


def test_a_roster_tells_of_the_grimoires_that_it_changes(cast):
    roster = read_roster(cast.staff, b"character,player,formulas\nYsolde,Pat,ROC\nNew,Pat,ROC\n")
    import_roster(cast.staff, roster, allow_losses=True)
    assert notices(cast.ysolde) == [
        "Stan added the Roc to your grimoire.",
        "Stan took the Salamander out of your grimoire.",
    ]
    assert notices(cast.campaign.characters.get(name="New")) == []
