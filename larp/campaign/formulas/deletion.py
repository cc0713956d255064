"""Deleting a formula that nothing needs."""

from django.db.models import ManyToOneRel

from larp.base.refusals import Conflict
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.models import Formula, Version
from larp.campaign.formulas.queries import get_formula
from larp.campaign.games import games

IN_USE = "it is known, has been in a duel, or is part of an NPC template or of research"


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
    if _is_referred_to(formula):
        return IN_USE
    return next(filter(None, (game.why_kept(formula) for game in games())), "")


def _is_referred_to(formula: Formula) -> bool:
    # Every relation, since Django would drop a many-to-many's rows without a word.
    return any(
        relation.field.model._base_manager.filter(**{relation.field.name: formula}).exists()
        for relation in Formula._meta.get_fields(include_hidden=True)
        if isinstance(relation, ManyToOneRel) and relation.related_model is not Version
    )
