"""Cabals. A secret one is known only to staff and to the players of its members."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db.models import Prefetch, Q, QuerySet

from larp.base.refusals import Invalid, NotFound
from larp.base.transactions import writing
from larp.base.validation import assign, name_key, save_valid
from larp.campaign.campaigns.feed import EVERYONE, publish
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Cabal, Character
from larp.campaign.characters.queries import fellow_characters, own_characters, plays


def visible_cabals(viewer: Viewer) -> QuerySet[Cabal]:
    cabals = viewer.campaign.cabals.all()
    if viewer.is_staff:
        return cabals
    return cabals.filter(Q(is_secret=False) | Q(pk__in=own_characters(viewer).values("cabal")))


def with_members(viewer: Viewer) -> QuerySet[Cabal]:
    members = Prefetch("characters", fellow_characters(viewer), to_attr="members")
    return visible_cabals(viewer).prefetch_related(members)


def get_cabal(viewer: Viewer, cabal_id: UUID) -> Cabal:
    cabal = visible_cabals(viewer).filter(uuid=cabal_id).first()
    if cabal is None:
        raise NotFound("cabal")
    return cabal


def cabal_of(viewer: Viewer, character: Character) -> Cabal | None:
    """The cabal to show on a sheet. A referee is not told of a secret one."""
    cabal = character.cabal
    if cabal and cabal.is_secret and not (viewer.is_staff or plays(viewer, character)):
        return None
    return cabal


@writing()
def create_cabal(viewer: Viewer, name: str, is_secret: bool = False) -> Cabal:
    viewer.require(Role.STAFF)
    cabal = _save(Cabal(campaign=viewer.campaign, name=name, is_secret=is_secret))
    viewer.audit("cabal.created", cabal, f"Founded the cabal {cabal}")
    return cabal


@writing()
def update_cabal(viewer: Viewer, cabal: Cabal, changes: Mapping[str, Any]) -> Cabal:
    viewer.require(Role.STAFF)
    cabal = get_cabal(viewer, cabal.uuid)
    assign(cabal, changes, ("name", "is_secret"))
    _save(cabal)
    viewer.audit("cabal.changed", cabal, f"Changed the cabal {cabal}")
    publish(cabal.campaign_id, EVERYONE)
    return cabal


def _save(cabal: Cabal) -> Cabal:
    cabal.name_key = name_key(cabal.name)
    if cabal.campaign.cabals.filter(name_key=cabal.name_key).exclude(pk=cabal.pk).exists():
        raise Invalid.field("name", f"There is already a cabal called {cabal}.")
    save_valid(cabal)
    return cabal
