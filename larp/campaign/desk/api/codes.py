from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.roles import Role
from larp.campaign.desk import access
from larp.campaign.desk.codes import text_of
from larp.campaign.people.members import get_member


class SignInCodeSerializer(StrictSerializer):
    code = serializers.CharField(read_only=True, help_text="Secret: it signs in as this player.")
    expires_at = serializers.DateTimeField(read_only=True)


class MemberCode(CampaignEndpoint):
    serializer_class = SignInCodeSerializer
    writers = Role.STAFF

    @extend_schema(request=None, responses={201: SignInCodeSerializer})
    def post(self, request: Request, slug: str, member_id: UUID) -> Response:
        """A code to type on the sign-in page. It works once, and ends their earlier codes."""
        member = get_member(self.viewer, member_id)
        # A repeated operation skips the service, and a duel may have begun since.
        access.require_no_duel(self.viewer, member)
        code = self.write(access.issue_code, self.viewer, member)
        reply = SignInCodeSerializer({"code": text_of(code), "expires_at": code.expires_at})
        return Response(reply.data, status=201)
