"""A character's stable, adding to it, and each fighter's name, retirement, gear and training."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.arena.rules.classic import CALLINGS, RACES
from larp.arena.rules.gear import ITEMS
from larp.arena.stables import services
from larp.arena.stables.api.base import (
    ArenaEndpoint,
    FighterChangeSerializer,
    StableBogleSerializer,
    StableClassicCardSerializer,
    StableClassicSerializer,
)
from larp.arena.stables.collection import BogleEntry, ClassicEntry, Collection, collection_of
from larp.arena.stables.house import arena_settings
from larp.arena.stables.models import LONGEST_NAME, Bogle, ClassicFighter, Fighter
from larp.arena.stables.queries import get_fighter, get_keeper
from larp.arena.stables.services import change_fighter
from larp.arena.stables.unlockables import types_open_to
from larp.arena.stables.upgrades import ABILITIES, offers_for
from larp.campaign.api.base import StrictSerializer
from larp.campaign.campaigns.viewer import Viewer


class AdoptableTypeSerializer(StrictSerializer):
    key = serializers.CharField()
    name = serializers.CharField()
    role = serializers.CharField()
    look = serializers.CharField()


class StableSerializer(StrictSerializer):
    bogles = StableBogleSerializer(source="every_bogle", many=True)
    classic_fighters = StableClassicSerializer(source="every_classic", many=True)
    runes = serializers.ListField(child=serializers.CharField(), help_text="A key for each copy.")
    room_for_bogles = serializers.IntegerField()
    room_for_classic_fighters = serializers.IntegerField(source="room_for_classics")
    adoptable_types = serializers.SerializerMethodField()

    @extend_schema_field(AdoptableTypeSerializer(many=True))
    def get_adoptable_types(self, stable: Collection) -> Any:
        types = types_open_to(stable.character, stable.settings)
        return AdoptableTypeSerializer(types.values(), many=True).data


class AdoptionSerializer(StrictSerializer):
    type = serializers.CharField(max_length=36, help_text="A key from `adoptable_types`.")
    name = serializers.CharField(
        max_length=LONGEST_NAME, default="", allow_blank=True, help_text="By default it is named."
    )


class RecruitmentSerializer(StrictSerializer):
    name = serializers.CharField(max_length=LONGEST_NAME)
    race = serializers.ChoiceField([each.key for each in RACES])
    calling = serializers.ChoiceField([each.key for each in CALLINGS], help_text="Its class.")
    moved = serializers.IntegerField(
        default=0, help_text="Points moved from Dex to Con, or the other way if negative."
    )


class StableDetail(ArenaEndpoint):
    serializer_class = StableSerializer

    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """A character's Bogles, Classic fighters and runes, for their player and staff."""
        return Response(StableSerializer(collection_of(get_keeper(self.viewer, character_id))).data)


class Adoption(ArenaEndpoint):
    @extend_schema(request=AdoptionSerializer, responses={201: StableBogleSerializer})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Adopt a level 1 Bogle."""
        character, body = get_keeper(self.viewer, character_id), self.read(AdoptionSerializer)
        bogle = self.write(services.adopt, self.viewer, character, body["type"], body["name"])
        return Response(describe_bogle(self.viewer, bogle), status=201)


class Starters(ArenaEndpoint):
    @extend_schema(request=None, responses={201: StableSerializer})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Adopt as many Bogles as bring the stable up to the usual budget."""
        character = get_keeper(self.viewer, character_id)
        self.write(services.adopt_starters, self.viewer, character)
        return Response(StableSerializer(collection_of(character)).data, status=201)


class Recruitment(ArenaEndpoint):
    @extend_schema(request=RecruitmentSerializer, responses={201: StableClassicSerializer})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Recruit a Classic fighter, with bare hands and the starting coins."""
        character, body = get_keeper(self.viewer, character_id), self.read(RecruitmentSerializer)
        fighter = self.write(services.recruit, self.viewer, character, **body)
        return Response(describe_classic(self.viewer, fighter), status=201)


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
        return self.change(services.buy, fighter_id, GearChoiceSerializer)


class Equipping(ClassicEndpoint):
    @extend_schema(request=EquippingSerializer, responses=StableClassicSerializer)
    def post(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """Equip an owned item, or put it away. Only the player may, or staff for an NPC."""
        return self.change(services.equip, fighter_id, EquippingSerializer)


class Training(ClassicEndpoint):
    @extend_schema(request=FighterTrainingSerializer, responses=StableClassicSerializer)
    def post(self, request: Request, slug: str, fighter_id: UUID) -> Response:
        """Spend experience on a point of Con or Dex. Only the player may, or staff for an NPC."""
        return self.change(services.train, fighter_id, FighterTrainingSerializer)


def _change_fighter(endpoint: ArenaEndpoint, fighter: Fighter) -> None:
    changes = endpoint.read(FighterChangeSerializer)
    name, is_retired, seen = changes.get("name"), changes.get("is_retired"), changes.seen
    endpoint.write(
        change_fighter, endpoint.viewer, fighter, name=name, is_retired=is_retired, seen=seen
    )
