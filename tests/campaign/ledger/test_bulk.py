"""An action on many is refused with every reason at once, so that one more try is enough."""

import pytest

from larp.campaign.formulas.services import grant_formulas
from larp.campaign.ledger.awards import award
from larp.campaign.ledger.services import spend
from larp.campaign.npcs.services import create_template
from tests.cast import browser_of
from tests.helpers import refused, stored_data

pytestmark = pytest.mark.any_database


def test_an_award_names_everyone_who_cannot_take_it(cast):
    wren = cast.character("Wren")
    spend(cast.staff, wren, "fatigue", 5)
    before = stored_data()
    with refused("out_of_bounds", "Ysolde.*Marrow") as caught:
        award(cast.staff, [cast.ysolde, wren, cast.marrow], "fatigue", -2, "Rest")
    assert ("Wren" in caught.value.message, stored_data()) == (False, before)

    ticked = [each.uuid for each in (cast.ysolde, wren, cast.marrow)]
    typed = {"characters": ticked, "pool": "fatigue", "sign": -1, "amount": 2, "reason": "Rest"}
    page = browser_of(cast.staff).post(cast.url("award"), typed)
    said = " ".join(page.context["form"].non_field_errors())
    assert ("Ysolde" in said, "Marrow" in said) == (True, True)


def test_a_fault_that_is_nobodys_is_told_once(cast):
    with refused("invalid") as caught:
        award(cast.staff, [cast.ysolde, cast.marrow], "bones", 0, "Nothing")
    assert caught.value.fields == {"amount": ["A change of 0 changes nothing."]}


def test_every_unknown_code_is_named(cast):
    with refused("invalid", "XX.*YY"):
        grant_formulas(cast.staff, cast.ysolde, ["XX", "ROC", "YY"])
    with refused("invalid", "XX.*YY"):
        create_template(cast.staff, {"name": "Ghoul", "codes": ["XX", "ROC", "YY"]})
