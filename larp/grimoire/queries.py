from dataclasses import dataclass
from typing import Any

from django.db.models import F, FilteredRelation, Q, QuerySet

from larp.campaigns.viewer import Viewer
from larp.characters.models import Character
from larp.characters.queries import is_rival
from larp.core.prepared import prepared
from larp.core.refusals import Forbidden
from larp.grimoire.models import Formula, Grant

COMMON_SOURCE = "Known to all"


@dataclass(frozen=True)
class KnownFormula:
    formula: Formula
    source: str


def visible_formulas(viewer: Viewer) -> QuerySet[Formula]:
    """All of them for staff. For anyone else, those that their own characters know."""
    formulas = viewer.campaign.formulas.all()
    if viewer.is_staff:
        return formulas
    learned = Grant.objects.filter(character__player=viewer.member).values("formula")
    return formulas.filter(Q(rarity=Formula.Rarity.COMMON) | Q(pk__in=learned))


def require_no_rivalry(viewer: Viewer, character: Character) -> None:
    if is_rival(viewer, character):
        raise Forbidden(
            f"You are dueling {character}, so their grimoire is closed to you until it ends.",
            "own_duel",
        )


def grimoire_of(viewer: Viewer, character: Character) -> list[KnownFormula]:
    """Learned formulas and then common ones, of a character whom the viewer has a right to.

    Raises Forbidden while the viewer is dueling that character, whatever their role.
    """
    require_no_rivalry(viewer, character)
    formulas = _known(character.campaign_id, character.pk)
    known = [KnownFormula(formula, formula.source or COMMON_SOURCE) for formula in formulas]
    return sorted(known, key=lambda each: 1 if each.formula.is_common else -each.formula.cost)


def formulas_known_to(character: Character) -> list[Formula]:
    """For services: it checks no rights, so what it returns must not reach a page."""
    return list(_known(character.campaign_id, character.pk))


@prepared
def _known(campaign_id: int, character_id: int) -> QuerySet[Any]:
    """Formulas, each with the `source` of its grant."""
    formulas = Formula.objects.filter(campaign=campaign_id).annotate(
        taught=FilteredRelation("grants", condition=Q(grants__character=character_id)),
        source=F("taught__source"),
    )
    return formulas.filter(Q(rarity=Formula.Rarity.COMMON) | Q(source__isnull=False))
