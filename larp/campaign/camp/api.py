from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.base.models import Site
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.camp import trips
from larp.campaign.campaigns.roles import Role


class CampStatusSerializer(StrictSerializer):
    trip = serializers.UUIDField(read_only=True, allow_null=True, help_text="The latest one.")
    state = serializers.ChoiceField(trips.State.choices, read_only=True, allow_null=True)
    read_only_reason = serializers.CharField(read_only=True, help_text="Empty if it takes writes.")


class CampStatus(CampaignEndpoint):
    serializer_class = CampStatusSerializer
    readers = Role.STAFF

    def get(self, request: Request, slug: str) -> Response:
        """Where the game is, as this computer knows it. No token can take it or bring it home."""
        trip = trips.current()
        status = {
            "trip": trip and trip.uuid,
            "state": trip and trip.state,
            "read_only_reason": Site.why_read_only(),
        }
        return Response(CampStatusSerializer(status).data)
