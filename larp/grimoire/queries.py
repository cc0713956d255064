from dataclasses import dataclass

from django.db.models import Q, QuerySet

from larp.campaigns.viewer import Viewer
from larp.characters.models import Character
from larp.characters.queries import is_rival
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
    grants = character.grants.select_related("formula").order_by("-formula__cost", "formula__name")
    common = viewer.campaign.formulas.filter(rarity=Formula.Rarity.COMMON)
    return [KnownFormula(grant.formula, grant.source) for grant in grants] + [
        KnownFormula(formula, COMMON_SOURCE) for formula in common
    ]
