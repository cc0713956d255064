from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.text import get_text_list

from dueling.rules.duelist import MOST_FORMULAS
from larp.base.edits import require_unchanged
from larp.base.refusals import Conflict, Invalid, NotFound
from larp.base.transactions import writing
from larp.base.validation import save_valid
from larp.campaign.campaigns.feed import EVERYONE, publish
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character
from larp.campaign.formulas import checks
from larp.campaign.formulas.models import Formula, Grant, Version
from larp.campaign.formulas.queries import get_formula, require_no_rivalry, visible_formulas
from larp.campaign.formulas.starters import starter_cards
from larp.campaign.notices.services import notify_all

DEFAULT_SOURCE = "Given by staff"
KEPT_SOURCE = "Known since it was common"
_LONGEST_SOURCE = 120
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
    return save_version(viewer, Formula(campaign=viewer.campaign), card)


@writing()
def revise_formula(
    viewer: Viewer,
    formula: Formula,
    changes: Mapping[str, Any],
    note: str = "",
    *,
    withdraw: bool = False,
) -> Formula:
    """Issue an erratum, unless nothing would differ. Duels keep the version that they froze.

    If it stops being common, today's characters keep it. `withdraw` leaves it only to those who
    have learned it.
    """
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
    return save_version(viewer, formula, card, checks.read_note(note), withdraw=withdraw)


def save_version(
    viewer: Viewer, formula: Formula, card: checks.Card, note: str = "", *, withdraw: bool = False
) -> Formula:
    """Store a card that has passed the checks as a new version, inside `writing()`."""
    before = formula.card() if formula.pk else {}
    if card == before:
        return formula
    number = (formula.versions.values_list("number", flat=True).first() or 1) + 1 if before else 1
    for name, value in card.items():
        setattr(formula, name, value)
    formula.save()
    Version.objects.create(
        formula=formula, number=number, before=before, card=card, note=note, made_by=viewer.member
    )
    if before:
        viewer.audit("formula.revised", None, f"Issued version {number} of the formula {formula}")
    else:
        viewer.audit("formula.created", None, f"Created the formula {formula}")
    if before.get("rarity") == Formula.Rarity.COMMON and not formula.is_common:
        _end_common_knowledge(viewer, formula, withdraw=withdraw)
    return formula


def _end_common_knowledge(viewer: Viewer, formula: Formula, *, withdraw: bool) -> None:
    if withdraw:
        formula.grants.filter(source=KEPT_SOURCE).delete()
    unschooled = viewer.campaign.characters.exclude(grants__formula=formula)
    if withdraw:
        news = f"The {formula} is not common any more, so it has left your grimoire."
        losers = unschooled.filter(status=Character.Status.ACTIVE)
        notify_all(viewer, "formula.withdrawn", dict.fromkeys(losers, news))
        summary = f"Withdrew {formula} from all who had not learned it"
        viewer.audit("formula.withdrawn", None, summary)
    else:
        Grant.objects.bulk_create(
            Grant(character_id=pk, formula=formula, source=KEPT_SOURCE)
            for pk in unschooled.values_list("pk", flat=True)
        )
    publish(viewer.campaign.pk, EVERYONE)


def learn(viewer: Viewer, character: Character, formula: Formula, source: str) -> bool:
    """Grant a formula inside `writing()`, with no check of rights. False if it was known."""
    is_new = not formula.is_common and not character.grants.filter(formula=formula).exists()
    if is_new:
        # A source may be made of names, each of which can be long.
        source = source if len(source) <= _LONGEST_SOURCE else f"{source[: _LONGEST_SOURCE - 1]}…"
        save_valid(Grant(character=character, formula=formula, source=source))
        viewer.audit("formula.granted", character, f"Granted {formula} to {character}")
    return is_new


def tell_of_grants(viewer: Viewer, grants: Mapping[Character, Sequence[Formula]]) -> None:
    news = {
        character: f"{viewer.member} added {_listed(formulas)} to your grimoire."
        for character, formulas in grants.items()
        if formulas
    }
    notify_all(viewer, "formula.granted", news)


def tell_of_withdrawals(viewer: Viewer, losses: Mapping[Character, Sequence[Formula]]) -> None:
    news = {
        character: f"{viewer.member} took {_listed(formulas)} out of your grimoire."
        for character, formulas in losses.items()
        if formulas
    }
    notify_all(viewer, "formula.withdrawn", news)


def _listed(formulas: Sequence[Formula]) -> str:
    return get_text_list([f"the {formula}" for formula in formulas], "and")


@writing()
def grant_formulas(
    viewer: Viewer, character: Character, codes: Sequence[str], source: str = ""
) -> Character:
    """Teach the character these formulas. Those that they already know are left as they are."""
    character = _for_change(viewer, character)
    if len(source) > _LONGEST_SOURCE:
        raise Invalid.field("source", f"Keep this to {_LONGEST_SOURCE} characters.")
    formulas = formulas_coded(viewer, codes)
    granted = [
        each for each in formulas if learn(viewer, character, each, source or DEFAULT_SOURCE)
    ]
    tell_of_grants(viewer, {character: granted})
    return character


@writing()
def withdraw_formula(viewer: Viewer, character: Character, code: str) -> Character:
    """Take back a grant. Duels that have started keep the grimoire that they froze."""
    character = _for_change(viewer, character)
    formula = visible_formulas(viewer).filter(code=code.upper()).first()
    if formula is None:
        raise NotFound("formula")
    if formula.is_common:
        raise Conflict("common_formula", f"The {formula} is common, so everyone knows it.")
    deleted, _ = character.grants.filter(formula=formula).delete()
    if deleted:
        viewer.audit("formula.withdrawn", character, f"Withdrew {formula} from {character}")
        tell_of_withdrawals(viewer, {character: [formula]})
    return character


def formulas_coded(viewer: Viewer, codes: Sequence[str]) -> list[Formula]:
    """The formulas with these codes. Raises Invalid under `codes`, naming any unknown."""
    formulas = {formula.code: formula for formula in visible_formulas(viewer)}
    if unknown := [code for code in dict.fromkeys(codes) if code.upper() not in formulas]:
        named = " or ".join(unknown[:_MOST_NAMED])
        raise Invalid.field("codes", f"No formula has the code {named}.")
    return [formulas[code.upper()] for code in codes]


def _for_change(viewer: Viewer, character: Character) -> Character:
    viewer.require(Role.STAFF)
    character = get_character(viewer, character.uuid)
    require_no_rivalry(viewer, character)
    return character
