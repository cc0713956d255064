from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, public_id
from larp.campaign.campaigns.roles import Role
from larp.campaign.notices.queries import get_notice, own_notices
from larp.campaign.notices.services import mark_read


class NoticeSerializer(StrictSerializer):
    id = public_id()
    character = serializers.UUIDField(source="character.uuid")
    kind = serializers.CharField(help_text="Such as `item.received` or `casting.cancelled`.")
    text = serializers.CharField()
    at = serializers.DateTimeField()
    is_read = serializers.BooleanField()


class NoticeList(CampaignEndpoint):
    readers = Role.PLAYER

    @extend_schema(responses=NoticeSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """What others did to your own characters, newest first."""
        return self.paged(NoticeSerializer, own_notices(self.viewer))


class NoticeReading(CampaignEndpoint):
    writers = Role.PLAYER

    @extend_schema(request=None, responses=NoticeSerializer)
    def post(self, request: Request, slug: str, notice_id: UUID) -> Response:
        """Clear a notice off its sheet, with all that character's earlier ones."""
        notice = self.write(mark_read, self.viewer, get_notice(self.viewer, notice_id))
        return Response(NoticeSerializer(notice).data)
