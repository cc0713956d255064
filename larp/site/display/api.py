from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.addresses import display_url, site_url
from larp.campaign.campaigns.roles import Role
from larp.campaign.people import displays, keys


class DisplayLinkSerializer(StrictSerializer):
    url = serializers.URLField(read_only=True)


class DisplayLink(CampaignEndpoint):
    serializer_class = DisplayLinkSerializer
    writers = Role.STAFF

    @extend_schema(request=None)
    def post(self, request: Request, slug: str) -> Response:
        """The link that shows a screen the public boards, made now if there is none."""
        key = self.write(displays.issue_display, self.viewer)
        return Response({"url": display_url(site_url(request), keys.secret_of(key) or "")})

    def delete(self, request: Request, slug: str) -> Response:
        """Revoke it."""
        self.write(displays.revoke_displays, self.viewer)
        return Response(status=204)
