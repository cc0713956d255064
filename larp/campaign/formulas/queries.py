from dataclasses import dataclass

from django.db.models import Q, QuerySet

from larp.base.names import sort_key
from larp.base.refusals import NotFound
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.formulas.icons import spare_icons
from larp.campaign.formulas.models import CARD_FIELDS, Formula, Sighting
from larp.campaign.learning.queries import COMMON_SOURCE, is_known, known_to, require_no_rivalry


@dataclass(frozen=True)
class KnownFormula:
    formula: Formula
    source: str


def visible_formulas(viewer: Viewer) -> QuerySet[Formula]:
    """The formulas that the viewer's characters know or have faced. Staff see them all.

    It says what may be named to the viewer. What a character can cast is `formulas_known_to`.
    To show more than a code, use `formulas_as_seen`, which keeps errata from those who only faced.
    """
    formulas = viewer.campaign.formulas.all()
    return (
        formulas
        if viewer.is_staff
        else formulas.filter(is_known(viewer, Formula) | _is_faced(viewer))
    )


def formulas_as_seen(viewer: Viewer) -> list[Formula]:
    """The visible formulas, with each that was only faced as it was last met. Save none of them."""
    formulas = list(visible_formulas(viewer))
    if not viewer.is_staff:
        sightings = Sighting.objects.filter(
            character__player=viewer.member, formula__in=only_faced_formulas(viewer)
        )
        met = dict(sightings.values_list("formula", "card"))
        for formula in formulas:
            for name in met.get(formula.pk, {}).keys() & CARD_FIELDS:
                setattr(formula, name, met[formula.pk][name])
    return sorted(formulas, key=lambda each: (each.cost, sort_key(each.name)))


def spare_icon(viewer: Viewer) -> str:
    """The icon to offer for a new formula: the first that the fewest visible formulas have."""
    return next(spare_icons(each.icon for each in formulas_as_seen(viewer)))


def get_formula(viewer: Viewer, code: str) -> Formula:
    """Fetch a formula as `formulas_as_seen` has it."""
    for formula in formulas_as_seen(viewer):
        if formula.code == code.upper():
            return formula
    raise NotFound("formula")


def only_faced_formulas(viewer: Viewer) -> QuerySet[Formula]:
    """The formulas that the viewer's characters have faced, and that none of them knows."""
    return viewer.campaign.formulas.filter(_is_faced(viewer)).exclude(is_known(viewer, Formula))


def _is_faced(viewer: Viewer) -> Q:
    return Q(pk__in=Sighting.objects.filter(character__player=viewer.member).values("formula"))


def grimoire_of(viewer: Viewer, character: Character) -> list[KnownFormula]:
    """Learned formulas and then common ones, of a character whom the viewer has a right to.

    Raises Forbidden while the viewer is dueling that character, whatever their role.
    """
    require_no_rivalry(viewer, character)
    formulas = known_to(character, Formula)
    known = [KnownFormula(formula, formula.source or COMMON_SOURCE) for formula in formulas]
    return sorted(known, key=lambda each: 1 if each.formula.is_common else -each.formula.cost)


def formulas_known_to(character: Character) -> list[Formula]:
    """The formulas that a character knows. It checks no rights, so keep them off pages."""
    return known_to(character, Formula)
