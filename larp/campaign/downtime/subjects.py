"""What a lesson or a research project may be about."""

from larp.base.refusals import Invalid
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.models import Formula
from larp.campaign.formulas.queries import formulas_as_seen, visible_formulas
from larp.campaign.learning.models import ABILITY_KINDS, Learnable, model_of
from larp.campaign.learning.queries import may_read, readable


def possible_subjects(viewer: Viewer) -> list[Learnable]:
    """All that the viewer may name, as they know it, less what everyone knows."""
    formulas = sorted(formulas_as_seen(viewer), key=lambda each: each.sort_key)
    things: list[Learnable] = [*formulas]
    for kind in ABILITY_KINDS:
        abilities = readable(viewer, model_of(kind)).select_related(None).order_by("sort_key")
        things += abilities.only("uuid", "name", "is_secret")
    return [each for each in things if not each.is_known_to_all]


def may_name(viewer: Viewer, thing: Learnable) -> bool:
    """Whether it is among the `possible_subjects`."""
    if isinstance(thing, Formula):
        return visible_formulas(viewer).exclude(Formula.COMMON).filter(pk=thing.pk).exists()
    return not thing.is_known_to_all and may_read(viewer, thing)


def require_nameable(viewer: Viewer, thing: Learnable) -> None:
    if not may_name(viewer, thing):
        known = "met" if isinstance(thing, Formula) else "learned"
        message = f"Choose a {thing.kind} that you have {known}, and not a common one."
        raise Invalid.field("subject", message)
