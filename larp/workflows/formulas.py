"""Deleting a formula, which duels and bans name by its code alone."""

from django.db.models import ManyToOneRel

from dueling.challenges.models import Challenge
from dueling.duels.models import Duel
from dueling.tournaments.models import Tournament
from larp.campaigns.models import Campaign
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.core.refusals import Conflict
from larp.core.transactions import writing
from larp.grimoire.models import Formula, Version
from larp.grimoire.queries import get_formula


@writing()
def delete_formula(viewer: Viewer, code: str) -> Campaign:
    viewer.require(Role.STAFF)
    formula = get_formula(viewer, code)
    if reason := why_kept(formula):
        raise Conflict("formula_in_use", f"The {formula} cannot be deleted: {reason}.")
    viewer.audit("formula.deleted", None, f"Deleted the formula {formula}")
    formula.delete()
    return viewer.campaign


def why_kept(formula: Formula) -> str:
    """Empty if it can be deleted. It names nobody, since staff may be dueling them."""
    if formula.is_common:
        return "it is common, so everyone knows it"
    duels = Duel.objects.filter(campaign=formula.campaign_id)
    if _is_referred_to(formula) or duels.filter(settings__cards__has_key=formula.code).exists():
        return "it is known, has been in a duel, or is part of an NPC template or of research"
    challenges = Challenge.objects.filter(campaign=formula.campaign_id)
    tournaments = Tournament.objects.filter(campaign=formula.campaign_id)
    bans = (
        *challenges.values_list("stored_terms__banned_codes", flat=True),
        *tournaments.values_list("agreed__banned_codes", flat=True),
    )
    if any(formula.code in (codes or ()) for codes in bans):
        return "the terms of a challenge or a tournament ban it"
    return ""


def _is_referred_to(formula: Formula) -> bool:
    # Every relation, since Django would drop a many-to-many's rows without a word.
    return any(
        relation.field.model._base_manager.filter(**{relation.field.name: formula}).exists()
        for relation in Formula._meta.get_fields(include_hidden=True)
        if isinstance(relation, ManyToOneRel) and relation.related_model is not Version
    )
