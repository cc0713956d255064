"""One fighter: its name, its retirement, and a Classic fighter's gear and training."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.arena.rules.gear import ITEMS
from larp.arena.stables import classics
from larp.arena.stables.access import get_fighter
from larp.arena.stables.api.base import ArenaEndpoint
from larp.arena.stables.api.shapes import (
    FighterChangeSerializer,
    StableBogleSerializer,
    StableClassicCardSerializer,
    StableClassicSerializer,
)
from larp.arena.stables.collection import BogleEntry, ClassicEntry
from larp.arena.stables.fighters import change_fighter
from larp.arena.stables.house import arena_settings
from larp.arena.stables.models import Bogle, ClassicFighter, Fighter
from larp.arena.stables.upgrades import ABILITIES, offers_for
from larp.campaign.api.base import StrictSerializer
from larp.campaign.campaigns.viewer import Viewer


class GearOfferSerializer(StrictSerializer):
    item = serializers.CharField(source="item.key")
    name = serializers.CharField(source="item.name")
    slot = serializers.CharField(source="item.slot", help_text="`weapon`, `armour` or `shield`.")
    summary = serializers.CharField(source="item.summary")
    coins = serializers.IntegerField(source="item.coins")
    is_owned = serializers.BooleanField()
    is_equipped = serializers.BooleanField()
    card = StableClassicCardSerializer(help_text="With it, or without it if it is equipped now.")
    refusal = serializers.CharField(allow_null=True, help_text="Why it cannot be taken up now.")


class GearChoiceSerializer(StrictSerializer):
    item = serializers.ChoiceField([each.key for each in ITEMS])


class EquippingSerializer(GearChoiceSerializer):
    is_equipped = serializers.BooleanField(default=True, help_text="False puts it away.")


class FighterTrainingSerializer(StrictSerializer):
    ability = serializers.ChoiceField(list(ABILITIES))


def describe_bogle(viewer: Viewer, bogle: Bogle) -> Any:
    return StableBogleSerializer(BogleEntry(bogle, arena_settings(viewer.campaign))).data


def describe_classic(viewer: Viewer, fighter: ClassicFighter) -> Any:
    return StableClassicSerializer(ClassicEntry(fighter, arena_settings(viewer.campaign))).data


class BogleDetail(ArenaEndpoint):
    serializer_class = StableBogleSerializer

    def get(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """A Bogle, with its card now and at the next level."""
        return Response(describe_bogle(self.viewer, get_fighter(self.viewer, Bogle, fighter_id)))

    @extend_schema(request=FighterChangeSerializer, responses=StableBogleSerializer)
    def patch(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """Rename it, retire it or bring it back."""
        bogle = get_fighter(self.viewer, Bogle, fighter_id)
        _change_fighter(self, bogle)
        return self.get(request, slug, fighter_id)


class ClassicEndpoint(ArenaEndpoint):
    def change(self, service: Any, fighter_id: UUID, shape: type[StrictSerializer]) -> Response:
        fighter = get_fighter(self.viewer, ClassicFighter, fighter_id)
        fighter = self.write(service, self.viewer, fighter, **self.read(shape))
        return Response(describe_classic(self.viewer, fighter))


class ClassicDetail(ClassicEndpoint):
    serializer_class = StableClassicSerializer

    def get(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """A Classic fighter."""
        fighter = get_fighter(self.viewer, ClassicFighter, fighter_id)
        return Response(describe_classic(self.viewer, fighter))

    @extend_schema(request=FighterChangeSerializer, responses=StableClassicSerializer)
    def patch(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """Rename them, retire them or bring them back."""
        fighter = get_fighter(self.viewer, ClassicFighter, fighter_id)
        _change_fighter(self, fighter)
        return self.get(request, slug, fighter_id)


class Shop(ClassicEndpoint):
    serializer_class = GearOfferSerializer

    @extend_schema(responses=GearOfferSerializer(many=True))
    def get(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """Every item, with what it would make of this fighter."""
        fighter = get_fighter(self.viewer, ClassicFighter, fighter_id)
        offers = offers_for(ClassicEntry(fighter, arena_settings(self.viewer.campaign)))
        return self.paged(GearOfferSerializer, list(offers.values()))

    @extend_schema(request=GearChoiceSerializer, responses=StableClassicSerializer)
    def post(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """Buy an item and equip it. Only the character's player may, or staff for an NPC."""
        return self.change(classics.buy, fighter_id, GearChoiceSerializer)


class Equipping(ClassicEndpoint):
    @extend_schema(request=EquippingSerializer, responses=StableClassicSerializer)
    def post(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """Equip an owned item, or put it away. Only the player may, or staff for an NPC."""
        return self.change(classics.equip, fighter_id, EquippingSerializer)


class Training(ClassicEndpoint):
    @extend_schema(request=FighterTrainingSerializer, responses=StableClassicSerializer)
    def post(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """Spend experience on a point of Con or Dex. Only the player may, or staff for an NPC."""
        return self.change(classics.train, fighter_id, FighterTrainingSerializer)


def _change_fighter(endpoint: ArenaEndpoint, fighter: Fighter) -> None:
    changes = endpoint.read(FighterChangeSerializer)
    name, is_retired, seen = changes.get("name"), changes.get("is_retired"), changes.seen
    endpoint.write(
        change_fighter, endpoint.viewer, fighter, name=name, is_retired=is_retired, seen=seen
    )
