from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from dueling.duels.api.shapes import DuelSummarySerializer
from dueling.ladder import queries
from dueling.table.sides import SIDES
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.roles import Role


class WinsDrawsLossesSerializer(StrictSerializer):
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()


class RungSerializer(StrictSerializer):
    character = serializers.UUIDField(source="character.uuid")
    name = serializers.CharField(source="character.name")
    rank = serializers.IntegerField(help_text="1 is the best. Equal ratings share a rank.")
    rating = serializers.IntegerField(source="skill.rating")
    is_provisional = serializers.BooleanField(source="skill.is_provisional")
    ranked = WinsDrawsLossesSerializer(source="skill")


class CareerSerializer(RungSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null for one not on the ladder.")
    rating = serializers.IntegerField(
        source="skill.rating", allow_null=True, help_text="Null before a first ranked result."
    )
    is_provisional = serializers.BooleanField(source="skill.is_provisional", allow_null=True)
    ranked = WinsDrawsLossesSerializer()
    friendly = WinsDrawsLossesSerializer()


class BoutSerializer(StrictSerializer):
    duel = DuelSummarySerializer()
    side = serializers.ChoiceField(list(SIDES))
    rating = serializers.IntegerField(
        source="step.rating", allow_null=True, help_text="After it. Null unless it was rated."
    )
    change = serializers.IntegerField(source="step.change", allow_null=True)


class Ladder(CampaignEndpoint):
    readers = Role.PLAYER

    @extend_schema(responses=RungSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The active characters who have a ranked result, best first."""
        rungs = queries.rungs(self.page_of(queries.placings(self.viewer.campaign)))
        return self.get_paginated_response(RungSerializer(rungs, many=True).data)


class CareerDetail(CampaignEndpoint):
    serializer_class = CareerSerializer
    readers = Role.PLAYER

    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """A duelist's rating and record."""
        character = queries.get_duelist(self.viewer, character_id)
        return Response(CareerSerializer(queries.career(character)).data)


class BoutList(CampaignEndpoint):
    readers = Role.PLAYER

    @extend_schema(responses=BoutSerializer(many=True))
    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """A duelist's duels, running ones first and then the latest, with the rating after each."""
        character = queries.get_duelist(self.viewer, character_id)
        bouts = map(queries.career(character).bout, self.page_of(queries.duels_of(character)))
        return self.get_paginated_response(BoutSerializer(list(bouts), many=True).data)
