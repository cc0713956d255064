from collections.abc import Mapping, Sequence
from typing import Any

from dueling.rules.duelist import MOST_FORMULAS
from larp.base.edits import require_unchanged
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.formulas import checks
from larp.campaign.formulas.models import Formula
from larp.campaign.formulas.queries import get_formula, visible_formulas
from larp.campaign.formulas.starters import starter_cards
from larp.campaign.games import games
from larp.campaign.learning.catalogue import delete_unless, is_referred_to, save_version
from larp.campaign.learning.services import for_change, grant, withdraw

IN_USE = "it is known, has been in a duel, or is part of an NPC template or of research"
_MOST_NAMED = 20


def create_starter_formulas(campaign: Campaign) -> None:
    Formula.objects.bulk_create(Formula(campaign=campaign, **card) for card in starter_cards())


@writing()
def create_formula(viewer: Viewer, values: Mapping[str, Any]) -> Formula:
    viewer.require(Role.STAFF)
    card, errors = checks.read_card(values)
    others = [each.card() for each in viewer.campaign.formulas.all()]
    if errors := checks.clashes(card, others) | errors:
        raise Invalid(errors)
    if len(others) >= MOST_FORMULAS:
        raise Conflict("too_many_formulas", checks.TOO_MANY)
    return save_card(viewer, Formula(campaign=viewer.campaign), card)


@writing()
def revise_formula(
    viewer: Viewer,
    formula: Formula,
    changes: Mapping[str, Any],
    note: str = "",
    *,
    withdraw: bool = False,
) -> Formula:
    """Issue an erratum, as `save_version` does. Duels keep the version that they froze."""
    viewer.require(Role.STAFF)
    formula = get_formula(viewer, formula.code)
    require_unchanged(changes, formula.card())
    card, errors = checks.read_card(changes, formula.card())
    others = [each.card() for each in viewer.campaign.formulas.exclude(pk=formula.pk)]
    errors = checks.clashes(card, others) | errors
    if not checks.has_common([card, *others]):
        errors["rarity"] = [checks.NO_COMMON]
    if errors:
        raise Invalid(errors)
    return save_card(viewer, formula, card, checks.read_note(note), withdraw=withdraw)


def save_card(
    viewer: Viewer, formula: Formula, card: checks.Card, note: str = "", *, withdraw: bool = False
) -> Formula:
    """Store a card that has passed the checks as a new version, inside `writing()`."""
    before = formula.card() if formula.pk else {}
    for name, value in card.items():
        setattr(formula, name, value)
    return save_version(viewer, formula, before, note, withdraw=withdraw)


@writing()
def delete_formula(viewer: Viewer, code: str) -> Campaign:
    viewer.require(Role.STAFF)
    formula = get_formula(viewer, code)
    return delete_unless(viewer, formula, why_kept(formula))


def why_kept(formula: Formula) -> str:
    """Empty if it can be deleted. It names nobody, since staff may be dueling them."""
    if formula.is_common:
        return "it is common, so everyone knows it"
    if is_referred_to(formula):
        return IN_USE
    return next(filter(None, (game.why_kept(formula) for game in games())), "")


@writing()
def grant_formulas(
    viewer: Viewer, character: Character, codes: Sequence[str], source: str = ""
) -> Character:
    """Teach the character the formulas with these codes."""
    character = for_change(viewer, character)
    return grant(viewer, character, formulas_coded(viewer, codes), source)


@writing()
def withdraw_formula(viewer: Viewer, character: Character, code: str) -> Character:
    character = for_change(viewer, character)
    return withdraw(viewer, character, get_formula(viewer, code))


def formulas_coded(viewer: Viewer, codes: Sequence[str]) -> list[Formula]:
    """The formulas with these codes. Raises Invalid under `codes`, naming any unknown."""
    formulas = {formula.code: formula for formula in visible_formulas(viewer)}
    if unknown := [code for code in dict.fromkeys(codes) if code.upper() not in formulas]:
        named = " or ".join(unknown[:_MOST_NAMED])
        raise Invalid.field("codes", f"No formula has the code {named}.")
    return [formulas[code.upper()] for code in codes]
