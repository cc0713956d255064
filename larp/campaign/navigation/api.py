from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.roles import Role
from larp.campaign.navigation.search import MOST_OF_A_KIND, Kind, find


class SearchMatchSerializer(StrictSerializer):
    kind = serializers.CharField(help_text=f"One of {', '.join(Kind.values)}.")
    id = serializers.UUIDField(allow_null=True, help_text="The character's or the member's.")
    name = serializers.CharField()
    detail = serializers.CharField(help_text="What tells it from others of its name.")
    url = serializers.CharField(help_text="The path of its page.")


class SearchResultSerializer(StrictSerializer):
    matches = SearchMatchSerializer(many=True)
    has_more = serializers.BooleanField(help_text=f"Only {MOST_OF_A_KIND} of a kind are given.")


class Search(CampaignEndpoint):
    readers = Role.PLAYER

    @extend_schema(
        parameters=[OpenApiParameter("q", description="Words to look for.")],
        responses=SearchResultSerializer,
    )
    def get(self, request: Request, slug: str) -> Response:
        """Find the pages, characters and people that you may open."""
        found = find(self.viewer, request.query_params.get("q", ""))
        return Response(SearchResultSerializer(found).data)
