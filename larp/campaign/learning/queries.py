"""Who knows what. A secret thing is in no answer to someone who does not know it."""

from dataclasses import dataclass
from typing import Any, TypeVar, cast
from uuid import UUID

from django.db.models import F, FilteredRelation, Q, QuerySet

from larp.base.prepared import prepared
from larp.base.refusals import Forbidden, NotFound
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import is_rival, require_own_or_staff
from larp.campaign.learning.models import (
    ABILITY_KINDS,
    Ability,
    Grant,
    Learnable,
    Version,
    about,
    model_of,
)

COMMON_SOURCE = "Known to all"

A = TypeVar("A", bound=Ability)
L = TypeVar("L", bound=Learnable)


@dataclass(frozen=True)
class KnownAbility:
    ability: Ability
    source: str
    rank: int


def is_known(viewer: Viewer, model: type[Learnable]) -> Q:
    """True of what is common, and of what one of the viewer's characters has learned."""
    grants = Grant.objects.filter(character__player=viewer.member)
    return model.COMMON | Q(pk__in=granted(grants, model.kind))


def granted(grants: QuerySet[Grant], kind: str) -> Any:
    """The pks of the things of one kind that these grants name."""
    return grants.filter(**{f"{kind}__isnull": False}).values(kind)


def readable(viewer: Viewer, model: type[L]) -> QuerySet[L]:
    """The things of one kind that the viewer may read in full. Staff may read them all."""
    things = model._default_manager.filter(campaign=viewer.campaign)
    if related := getattr(model, "RELATED", ()):
        things = things.select_related(*related)
    return things if viewer.is_staff else things.filter(is_known(viewer, model))


def may_read(viewer: Viewer, thing: Learnable) -> bool:
    return viewer.is_staff or readable(viewer, type(thing)).filter(pk=thing.pk).exists()


def get_ability(viewer: Viewer, model: type[A], ability_id: UUID) -> A:
    ability = readable(viewer, model).filter(uuid=ability_id).first()
    if ability is None:
        raise NotFound(model.kind)
    return ability


def find_learnable(viewer: Viewer, reference: str) -> Learnable | None:
    """Look up a thing that the viewer may read, by a formula's code or another thing's id."""
    try:
        kinds, wanted = ABILITY_KINDS, Q(uuid=UUID(reference))
    except ValueError:
        kinds, wanted = ("formula",), Q(code=reference.upper())
    return next(
        (each for k in kinds for each in readable(viewer, model_of(k)).filter(wanted)), None
    )


def versions_of(viewer: Viewer, thing: Learnable) -> list[Version]:
    """Its versions, newest first. A viewer who has only heard of it gets none."""
    return list(thing.versions.select_related("made_by")) if may_read(viewer, thing) else []


def knows(character: Character, thing: Learnable) -> bool:
    """Whether they can use it, and so teach it. It checks no rights."""
    return thing.is_known_to_all or character.grants.filter(**about(thing), rank__gt=0).exists()


def has_learned(character: Character, thing: Learnable) -> bool:
    """Whether a lesson or research would give them nothing new. It checks no rights."""
    return thing.is_known_to_all or character.grants.filter(**about(thing)).exists()


def require_no_rivalry(viewer: Viewer, character: Character) -> None:
    if is_rival(viewer, character):
        raise Forbidden(
            f"You are dueling {character}, so their grimoire is closed to you until it ends.",
            "own_duel",
        )


def abilities_of(viewer: Viewer, character: Character) -> list[KnownAbility]:
    """A character's rituals, spells and skills, for their player and for staff."""
    require_own_or_staff(viewer, character)
    return [
        KnownAbility(each, each.source or COMMON_SOURCE, 1 if each.rank is None else each.rank)
        for kind in ABILITY_KINDS
        for each in known_to(character, model_of(kind))
        if each.source or each.suits(character)
    ]


def known_to(character: Character, model: type[Learnable]) -> list[Any]:
    """What a character knows of one kind, each with its grant's `source` and `rank`, or None.

    It checks no rights.
    """
    return _known(character.campaign_id, character.pk, kind=model.kind)


@prepared
def _known(campaign_id: int, character_id: int, *, kind: str) -> QuerySet[Any]:
    model = model_of(kind)
    things = model.objects.filter(campaign=campaign_id).annotate(
        taught=FilteredRelation("grants", condition=Q(grants__character=character_id)),
        source=F("taught__source"),
        rank=F("taught__rank"),
    )
    if related := getattr(model, "RELATED", ()):
        things = things.select_related(*related)
    is_granted = Q(source__isnull=False)
    known = things.filter(is_granted if model.IS_BOUGHT else model.COMMON | is_granted)
    return cast("QuerySet[Any]", known)
