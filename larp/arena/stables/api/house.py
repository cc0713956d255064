"""The arena's switch and house numbers."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.arena.stables.house import FIELDS, change_arena, house_of, require_arena
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.dice_forms.api import RulesFieldSerializer, revision_seen


class ArenaSettingsSerializer(StrictSerializer):
    is_on = serializers.BooleanField()
    settings = serializers.DictField(help_text="Every house number, by name.")
    revision = serializers.IntegerField()
    setting_fields = RulesFieldSerializer(many=True)


class ArenaSettingsChangeSerializer(StrictSerializer):
    is_on = serializers.BooleanField(required=False)
    settings = serializers.DictField(required=False, help_text="Only those named change.")
    revision = revision_seen()


class ArenaSettings(CampaignEndpoint):
    serializer_class = ArenaSettingsSerializer
    readers = Role.PLAYER

    def get(self, request: Request, slug: str) -> Response:
        """The arena's house numbers. While it is off, only an organiser can read them."""
        if not self.viewer.is_organiser:
            require_arena(self.viewer.campaign)
        return _describe(self.viewer.campaign)

    @extend_schema(request=ArenaSettingsChangeSerializer, responses=ArenaSettingsSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Switch the arena on or off, or change its numbers. Begun battles keep theirs."""
        body = self.read(ArenaSettingsChangeSerializer)
        changes = body.get("is_on"), body.get("settings", {}), body.get("revision")
        return _describe(self.write(change_arena, self.viewer, *changes))


def _describe(campaign: Campaign) -> Response:
    house = house_of(campaign)
    described = {
        "is_on": campaign.arena_is_on,
        "settings": house.values,
        "revision": house.revision,
        "setting_fields": FIELDS,
    }
    return Response(ArenaSettingsSerializer(described).data)
