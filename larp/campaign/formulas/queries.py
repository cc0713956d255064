from dataclasses import dataclass
from typing import Any

from django.db.models import F, FilteredRelation, Q, QuerySet

from larp.base.names import sort_key
from larp.base.prepared import prepared
from larp.base.refusals import Forbidden, NotFound
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import is_rival
from larp.campaign.formulas.icons import spare_icons
from larp.campaign.formulas.models import CARD_FIELDS, Formula, Grant, Sighting, Version

COMMON_SOURCE = "Known to all"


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
    return formulas if viewer.is_staff else formulas.filter(_is_known(viewer) | _is_faced(viewer))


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


def knows(viewer: Viewer, formula: Formula) -> bool:
    """Whether the viewer is told of its errata."""
    known = viewer.campaign.formulas.filter(_is_known(viewer))
    return viewer.is_staff or known.filter(pk=formula.pk).exists()


def versions_of(viewer: Viewer, formula: Formula) -> list[Version]:
    """A formula's versions, newest first. A viewer who has only faced it gets none."""
    return list(formula.versions.select_related("made_by")) if knows(viewer, formula) else []


def only_faced_formulas(viewer: Viewer) -> QuerySet[Formula]:
    """The formulas that the viewer's characters have faced, and that none of them knows."""
    return viewer.campaign.formulas.filter(_is_faced(viewer)).exclude(_is_known(viewer))


def _is_known(viewer: Viewer) -> Q:
    learned = Grant.objects.filter(character__player=viewer.member).values("formula")
    return Q(rarity=Formula.Rarity.COMMON) | Q(pk__in=learned)


def _is_faced(viewer: Viewer) -> Q:
    return Q(pk__in=Sighting.objects.filter(character__player=viewer.member).values("formula"))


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
    """The formulas that a character knows. It checks no rights, so keep them off pages."""
    return list(_known(character.campaign_id, character.pk))


@prepared
def _known(campaign_id: int, character_id: int) -> QuerySet[Any]:
    """Formulas, each with the `source` of its grant."""
    formulas = Formula.objects.filter(campaign=campaign_id).annotate(
        taught=FilteredRelation("grants", condition=Q(grants__character=character_id)),
        source=F("taught__source"),
    )
    return formulas.filter(Q(rarity=Formula.Rarity.COMMON) | Q(source__isnull=False))
