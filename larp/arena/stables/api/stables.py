"""A character's stable, and adding to it."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.arena.rules.classic import CALLINGS, RACES
from larp.arena.stables import bogles, classics
from larp.arena.stables.access import get_keeper
from larp.arena.stables.api.base import ArenaEndpoint
from larp.arena.stables.api.fighters import describe_bogle, describe_classic
from larp.arena.stables.api.shapes import StableBogleSerializer, StableClassicSerializer
from larp.arena.stables.collection import Collection, collection_of
from larp.arena.stables.models import LONGEST_NAME
from larp.arena.stables.unlockables import types_open_to
from larp.campaign.api.base import StrictSerializer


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
        bogle = self.write(bogles.adopt, self.viewer, character, body["type"], body["name"])
        return Response(describe_bogle(self.viewer, bogle), status=201)


class Starters(ArenaEndpoint):
    @extend_schema(request=None, responses={201: StableSerializer})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Adopt as many Bogles as bring the stable up to the usual budget."""
        character = get_keeper(self.viewer, character_id)
        self.write(bogles.adopt_starters, self.viewer, character)
        return Response(StableSerializer(collection_of(character)).data, status=201)


class Recruitment(ArenaEndpoint):
    @extend_schema(request=RecruitmentSerializer, responses={201: StableClassicSerializer})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Recruit a Classic fighter, with bare hands and the starting coins."""
        character, body = get_keeper(self.viewer, character_id), self.read(RecruitmentSerializer)
        fighter = self.write(classics.recruit, self.viewer, character, **body)
        return Response(describe_classic(self.viewer, fighter), status=201)
