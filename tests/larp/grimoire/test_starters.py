import re
from pathlib import Path

from django.contrib.staticfiles import finders

from dueling.rules import Movement
from larp.grimoire.checks import clashes, read_card
from larp.grimoire.icons import FORMULA_ICONS
from larp.grimoire.queries import grimoire_of


def test_each_starter_has_a_legal_movement_its_own_icon_and_flavour(cast):
    formulas = list(cast.campaign.formulas.all())
    sprite = Path(finders.find("vendor/game-icons/icons.svg")).read_text(encoding="utf-8")
    icons = {formula.icon for formula in formulas}
    assert len(formulas) == len(icons) == len({formula.flavour for formula in formulas}) == 29
    assert icons <= FORMULA_ICONS.keys() <= set(re.findall(r'<symbol id="([^"]+)"', sprite))
    assert all(Movement.parse(formula.movement).diagram() for formula in formulas)


def test_the_starters_keep_the_rules_that_new_formulas_must(cast):
    cards = [formula.card() for formula in cast.campaign.formulas.all()]
    for card in cards:
        assert read_card(card) == (card, {})
        assert clashes(card, [other for other in cards if other is not card]) == {}


def test_a_grimoire_is_what_was_learned_and_then_the_common_formulas(cast):
    codes = [known.formula.code for known in grimoire_of(cast.player, cast.ysolde)]
    assert codes == ["SAL", "IMP", "WIS", "STE", "GOL", "SYL", "GAR"]
