from typing import Any, get_args
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from dueling import rules
from dueling.rules.formula import LARGEST_NUMBER
from dueling.rules.tradition import MOST_SUMMONS, Promotion, Stalemate, Summoning
from dueling.traditions import queries, services
from dueling.traditions.models import HouseTradition
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, field_from
from larp.campaign.campaigns.roles import Role


def _ranks(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=8), **options
    )


# It describes the judge's format in the schema. The rules read and write the real thing.
class TraditionRulesSerializer(StrictSerializer):
    name = serializers.CharField()
    start = serializers.DictField(
        child=serializers.CharField(), help_text='By square, such as `"e1": "white wizard"`.'
    )
    summoning = serializers.ChoiceField(get_args(Summoning))
    summon_ranks = _ranks(help_text="Counted from each side's own seat.")
    overflow_ranks = _ranks(required=False, help_text="For a summon with no square on those.")
    cap = serializers.IntegerField(min_value=0, max_value=MOST_SUMMONS, default=MOST_SUMMONS)
    base_pool = serializers.IntegerField(min_value=0, max_value=LARGEST_NUMBER, default=0)
    salute = serializers.BooleanField(default=False)
    double_step = serializers.BooleanField(default=True)
    promotion = serializers.ChoiceField(get_args(Promotion), default="grimoire")
    stalemate = serializers.ChoiceField(
        get_args(Stalemate), default="draw", help_text="For the side that cannot act."
    )


@extend_schema_field(TraditionRulesSerializer)
class RulesField(serializers.DictField):
    def to_representation(self, value: rules.Tradition) -> dict[str, Any]:  # type: ignore[override]
        return value.to_json()


class NewTraditionSerializer(StrictSerializer):
    tradition = RulesField(help_text="As the judge takes it.")
    description = field_from(HouseTradition, "description")


class TraditionSerializer(NewTraditionSerializer):
    key = serializers.CharField(read_only=True, help_text="What terms name it by, and its id.")
    words = serializers.ListField(child=serializers.CharField(), read_only=True)
    is_shipped = serializers.BooleanField(read_only=True, help_text="If so, it cannot be changed.")
    is_retired = serializers.BooleanField(required=False)


class _Traditions(CampaignEndpoint):
    serializer_class = TraditionSerializer
    readers, writers = Role.PLAYER, Role.STAFF


class TraditionList(_Traditions):
    @extend_schema(responses=TraditionSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The shipped traditions, and then the campaign's own."""
        return self.paged(TraditionSerializer, queries.all_traditions(self.viewer.campaign))

    @extend_schema(request=NewTraditionSerializer, responses={201: TraditionSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Add a tradition. An unplayable one is refused with the reason."""
        body = self.read(NewTraditionSerializer)
        row = self.write(services.create_tradition, self.viewer, body.pop("tradition"), **body)
        return Response(TraditionSerializer(queries.Listing.of(row)).data, status=201)


class TraditionDetail(_Traditions):
    def patch(self, request: Request, slug: str, tradition_id: UUID) -> Response:
        """Change or retire one. `tradition` may hold only the fields that change."""
        row = queries.get_house_tradition(self.viewer, tradition_id)
        body = self.read(TraditionSerializer)
        changes = body.pop("tradition", None)
        seen = body.seen | (body.seen.get("tradition") or {})
        row = self.write(services.update_tradition, self.viewer, row, changes, **body, seen=seen)
        return Response(TraditionSerializer(queries.Listing.of(row)).data)
