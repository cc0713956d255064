from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.api.base import CampaignEndpoint, Endpoint, Shape
from larp.campaigns.models import Campaign
from larp.campaigns.roles import Role
from larp.campaigns.services import SETTINGS, update_campaign
from larp.campaigns.viewer import Viewer


class CampaignSerializer(Shape):
    slug = serializers.SlugField(read_only=True)
    name = serializers.CharField(max_length=80)
    time_zone = serializers.CharField(max_length=64)
    undo_minutes = serializers.IntegerField(help_text="How long players may undo a spend.")
    mana_rate = serializers.DecimalField(4, 2, help_text="Dueling mana per point of full mana.")
    role = serializers.ChoiceField(Role.values, read_only=True, help_text="Your own.")


def _describe(viewer: Viewer, campaign: Campaign) -> dict[str, object]:
    return {name: getattr(campaign, name) for name in ("slug", *SETTINGS)} | {"role": viewer.role}


class CampaignList(Endpoint):
    @extend_schema(responses=CampaignSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The campaigns that you are in. A token is in one."""
        rows = [_describe(viewer, viewer.campaign) for viewer in self.identity.viewers()]
        return self.paged(CampaignSerializer, rows)


class CampaignDetail(CampaignEndpoint):
    serializer_class = CampaignSerializer
    readers = Role.PLAYER

    def get(self, request: Request, slug: str) -> Response:
        """The campaign's settings."""
        return Response(CampaignSerializer(_describe(self.viewer, self.viewer.campaign)).data)

    def patch(self, request: Request, slug: str) -> Response:
        """Change settings."""
        campaign = self.write(update_campaign, self.viewer, self.read(CampaignSerializer))
        return Response(CampaignSerializer(_describe(self.viewer, campaign)).data)
