"""The catalogue of skills, and how a campaign's are bought."""

from functools import cached_property
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import (
    CampaignEndpoint,
    KeyField,
    StrictModelSerializer,
    StrictSerializer,
)
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.learning.api import AbilitySerializer
from larp.campaign.learning.cards import CardReader
from larp.campaign.skills import shapes
from larp.campaign.skills.models import Skill, SkillSettings
from larp.campaign.skills.names import Names
from larp.campaign.skills.queries import paying_pools, settings_of
from larp.campaign.skills.services import change_settings


# These four describe what `shapes` checks, for the reference.
class SkillRankSerializer(StrictSerializer):
    cost = serializers.IntegerField(min_value=0, max_value=shapes.HIGHEST_COST)
    raises = serializers.CharField(required=False, help_text="The key of a pool that lasts.")
    by = serializers.IntegerField(required=False, min_value=1, max_value=shapes.HIGHEST_RISE)
    uses = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=shapes.MOST_USES,
        help_text="Uses for each game day, on top of those of lower ranks.",
    )


class SkillNeedSerializer(StrictSerializer):
    """Just one of these: a `skill` with its `rank`, a field's `choice`, or `teacher: true`."""

    skill = serializers.UUIDField(required=False)
    rank = serializers.IntegerField(required=False, min_value=1, max_value=shapes.MOST_RANKS)
    choice = serializers.UUIDField(required=False)
    teacher = serializers.BooleanField(required=False)


class SkillPrerequisiteSerializer(StrictSerializer):
    any_of = SkillNeedSerializer(many=True)


class SkillPriceChangeSerializer(StrictSerializer):
    choice = serializers.UUIDField()
    by = serializers.IntegerField(help_text="Added to each rank's cost. Below 0, it is a discount.")


class _Rows(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> list[shapes.Row]:
        try:
            return shapes.CLEANERS[str(self.field_name)](data)
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from None

    def to_representation(self, value: Any) -> Any:
        return value


def _rows(shape: type[StrictSerializer], **options: Any) -> Any:
    return extend_schema_field(shape(many=True))(type("Rows", (_Rows,), {}))(**options)


class SkillSerializer(AbilitySerializer):
    """A player is shown no secret skill, hidden choice or hidden pool among its terms."""

    ranks = _rows(SkillRankSerializer)
    prerequisites = _rows(
        SkillPrerequisiteSerializer, required=False, help_text="A buyer must meet every one."
    )
    price_changes = _rows(SkillPriceChangeSerializer, required=False)

    class Meta:
        model = Skill
        fields = ["id", *Skill.CARD, "note", "withdraw"]

    @staticmethod
    def card_reader(viewer: Viewer) -> CardReader:
        return Names(viewer).shown

    @cached_property
    def _shown(self) -> CardReader:
        return self.card_reader(self.context["view"].viewer)

    def to_representation(self, instance: Any) -> Any:
        return self._shown(super().to_representation(instance))


@extend_schema_field(str)
class PayingPoolField(KeyField):
    def get_queryset(self) -> Any:
        return paying_pools(self.context["view"].viewer.campaign)


class SkillSettingsSerializer(StrictModelSerializer):
    pool = PayingPoolField(
        slug_field="key",
        allow_null=True,
        help_text="The key of the lasting pool that pays. With none, no skill can be bought.",
    )

    class Meta:
        model = SkillSettings
        fields = ["pool", "needs_approval"]


class SkillSettingsDetail(CampaignEndpoint):
    readers = writers = Role.STAFF
    serializer_class = SkillSettingsSerializer

    def get(self, request: Request, slug: str) -> Response:
        """Which pool pays for skills, and whether purchases need approval."""
        return Response(self.get_serializer(settings_of(self.viewer.campaign)).data)

    def patch(self, request: Request, slug: str) -> Response:
        """Change them. Waiting requests stay so, and a refund goes to the pool that paid."""
        settings = self.write(change_settings, self.viewer, self.read(SkillSettingsSerializer))
        return Response(self.get_serializer(settings).data)
