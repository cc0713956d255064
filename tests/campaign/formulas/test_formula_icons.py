from larp.campaign.formulas.icons import FORMULA_ICONS, PLAIN_ICON
from larp.campaign.formulas.queries import spare_icon
from larp.campaign.formulas.services import create_formula
from tests.cast import browser_of

CARD = {"movement": "W", "cost": 3, "limit": 1, "type": "beast", "rarity": "rare"}


def offered_icon(cast, viewer, route, **query):
    return browser_of(viewer).get(cast.url(route), query).context["form"]["icon"].value()


def icons_in_use(cast):
    return set(cast.campaign.formulas.values_list("icon", flat=True))


def test_a_design_starts_with_an_icon_that_no_starter_has(cast):
    assert offered_icon(cast, cast.player, "workshop") not in icons_in_use(cast)


def test_each_new_formula_is_offered_an_icon_of_its_own(cast):
    # The last comes from a design whose icon was left alone.
    for code, query in {"QA": {}, "QB": {}, "QC": {"icon": PLAIN_ICON}}.items():
        icon = offered_icon(cast, cast.staff, "new-formula", **query)
        assert icon not in icons_in_use(cast)
        create_formula(cast.staff, CARD | {"code": code, "name": f"Thing {code}", "icon": icon})


def test_an_icon_that_the_designer_chose_is_kept(cast):
    assert offered_icon(cast, cast.staff, "new-formula", icon="hound") == "hound"


def test_once_every_icon_is_taken_the_least_used_is_offered(cast):
    for number, icon in enumerate([*FORMULA_ICONS.keys() - {"owl"}] * 2 + ["owl"]):
        cast.campaign.formulas.create(**CARD, code=f"Z{number}", name=f"Z {number}", icon=icon)
    assert spare_icon(cast.staff) == "owl"
