"""Who sees which effects. A player sees those of a released answer, less the hidden ones."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, prefetch_related_objects
from django.utils import timezone

from larp.base.refusals import NotFound
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import rivals_of
from larp.campaign.downtime.access import answerable_bgas, may_judge
from larp.campaign.downtime.models import Bga, Effect
from larp.campaign.learning.models import KINDS
from larp.campaign.ledger.models import Stock

# Long enough to undo on Sunday what was marked on Friday.
_STAYS_AT_DESK = timedelta(days=4)
_ITEMS_SUGGESTED = 200
_SHOWN = ("character", "pool", "field", *KINDS)


def with_effects(bgas: QuerySet[Bga]) -> QuerySet[Bga]:
    return bgas.prefetch_related(_prefetch_effects())


def effects_for_player(bga: Bga) -> list[Effect]:
    is_released = bga.state == Bga.State.RELEASED
    return [each for each in bga.effects.all() if not each.is_hidden] if is_released else []


def shown_effects(bga: Bga) -> list[Effect]:
    """Its effects, as the viewer for whom `visible_bgas` fetched it may see them."""
    prefetch_related_objects([bga], _prefetch_effects())
    return list(bga.effects.all()) if may_judge(bga) else effects_for_player(bga)


def effects_of_all(bgas: Collection[Bga]) -> defaultdict[int, list[Effect]]:
    """By each BGA's pk. It checks no rights."""
    found = defaultdict(list)
    for effect in _effects().filter(bga__in=bgas):
        found[effect.bga_id].append(effect)
    return found


def waiting_effects(viewer: Viewer, member: Member | None = None) -> QuerySet[Effect]:
    """What the desk has yet to hand over or collect, for one player or for all."""
    waiting = _for_desk(viewer).filter(done_at=None)
    return waiting.filter(character__player=member) if member else waiting


def effects_at_desk(viewer: Viewer, member: Member) -> list[Effect]:
    """A player's waiting effects, and those that were marked done in the last few days."""
    is_fresh = Q(done_at=None) | Q(done_at__gte=timezone.now() - _STAYS_AT_DESK)
    return list(_for_desk(viewer).filter(is_fresh, character__player=member))


def item_names(viewer: Viewer, character: Character) -> list[str]:
    """Names to suggest: what the character holds, then what answers have lately given or taken."""
    held = character.stocks.filter(kind=Stock.ITEM, is_gone=False).values_list("name", flat=True)
    answerable = answerable_bgas(viewer).filter(pk=OuterRef("bga"))
    lately = Effect.objects.filter(Exists(answerable)).exclude(item="")
    named = lately.order_by("-id").values_list("item", flat=True)[:_ITEMS_SUGGESTED]
    return list(dict.fromkeys([*held, *named]))


def get_effect(viewer: Viewer, effect_id: UUID) -> Effect:
    """For staff: an effect of an answer that they may write, or one that is the desk's."""
    viewer.require(Role.STAFF)
    answerable = _effects().filter(Exists(answerable_bgas(viewer).filter(pk=OuterRef("bga"))))
    for effects in (_for_desk(viewer), answerable):
        if effect := effects.filter(uuid=effect_id).first():
            return effect
    raise NotFound("effect")


def _for_desk(viewer: Viewer) -> QuerySet[Effect]:
    """Anyone at the desk deals with anyone's, but sees nothing of what their rival learns."""
    viewer.require(Role.STAFF)
    effects = _effects().filter(
        character__campaign=viewer.campaign, at_desk=True, bga__state=Bga.State.RELEASED
    )
    return effects.exclude(kind=Effect.Kind.LEARNING, character__in=list(rivals_of(viewer)))


def _prefetch_effects() -> "Prefetch[Any]":
    """Prefetching gives each effect its BGA, so that is not fetched again."""
    return Prefetch("effects", Effect.objects.select_related(*_SHOWN))


def _effects() -> QuerySet[Effect]:
    return Effect.objects.select_related("bga", *_SHOWN)
