import re
from pathlib import Path

from django.contrib.staticfiles import finders

from dueling.rules import Movement
from larp.campaign.formulas.checks import clashes, read_card
from larp.campaign.formulas.icons import FORMULA_ICONS, MORE_ICONS
from larp.campaign.formulas.queries import grimoire_of
from larp.campaign.web.tags import icon


def test_each_starter_has_a_legal_movement_its_own_icon_and_flavour(cast):
    formulas = list(cast.campaign.formulas.all())
    icons = {formula.icon for formula in formulas}
    assert len(formulas) == len(icons) == len({formula.flavour for formula in formulas}) == 29
    assert icons <= FORMULA_ICONS.keys() - MORE_ICONS.keys()
    assert all(Movement.parse(formula.movement).diagram() for formula in formulas)


def test_pages_and_scripts_find_each_icon_in_the_sprite_that_holds_it():
    def vendored(name):
        return Path(finders.find(f"vendor/game-icons/{name}")).read_text(encoding="utf-8")

    index = vendored("more.js")
    for name in FORMULA_ICONS:
        sprite = re.search(r"game-icons/(\w+)", icon(name))[1]
        assert f'<symbol id="{name}"' in vendored(f"{sprite}.svg")
        assert (f'"{name}"' in index) == (sprite == "more")


def test_the_starters_keep_the_rules_that_new_formulas_must(cast):
    cards = [formula.card() for formula in cast.campaign.formulas.all()]
    for card in cards:
        assert read_card(card) == (card, {})
        assert clashes(card, [other for other in cards if other is not card]) == {}


def test_a_grimoire_is_what_was_learned_and_then_the_common_formulas(cast):
    codes = [known.formula.code for known in grimoire_of(cast.player, cast.ysolde)]
    assert codes == ["SAL", "IMP", "WIS", "GOL", "STE", "SYL", "GAR"]
