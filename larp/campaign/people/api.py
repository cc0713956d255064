from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.accounts.models import User
from larp.campaign.accounts.passwords import NewPassword
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, field_from, public_id
from larp.campaign.campaigns.addresses import printed_site_url, sign_in_url
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.desk.access import require_no_duel
from larp.campaign.fields.api.lists import LIST_PARAMETERS, narrowed
from larp.campaign.people import keys, members

TAG = "members"


def namesake_field() -> serializers.BooleanField:
    return serializers.BooleanField(
        required=False, write_only=True, help_text="True allows a name that someone else has."
    )


class MemberSerializer(StrictSerializer):
    id = public_id()
    name = field_from(Member, "name")
    role = field_from(Member, "role", help_text="Player, unless an organiser sets another.")
    username = field_from(User, "username", required=False, allow_blank=True)
    password = serializers.CharField(
        max_length=200, required=False, write_only=True, trim_whitespace=False
    )
    is_namesake = namesake_field()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "password" in attrs:
            attrs["password"] = NewPassword.choose(attrs["password"])
        return attrs


class SignInLinkSerializer(StrictSerializer):
    url = serializers.URLField(read_only=True, help_text="Secret: it signs in as this player.")


class MemberList(CampaignEndpoint):
    serializer_class = MemberSerializer
    readers = writers = Role.STAFF

    @extend_schema(parameters=LIST_PARAMETERS, responses=MemberSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Staff and players."""
        everyone = members.visible_members(self.viewer)
        return self.paged(MemberSerializer, narrowed(request, self.viewer, everyone))

    @extend_schema(responses={201: MemberSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Add a player. An organiser may also give a role, a username and a password."""
        member = self.write(members.add_member, self.viewer, **self.read(MemberSerializer))
        return Response(MemberSerializer(member).data, status=201)


class MemberDetail(CampaignEndpoint):
    serializer_class = MemberSerializer
    readers = writers = Role.STAFF

    def get(self, request: Request, slug: str, member_id: UUID) -> Response:
        """One person."""
        return Response(MemberSerializer(members.get_member(self.viewer, member_id)).data)

    def patch(self, request: Request, slug: str, member_id: UUID) -> Response:
        """Rename a player. An organiser may change anyone's name, role or password."""
        member, changes = members.get_member(self.viewer, member_id), self.read(MemberSerializer)
        member = self.write(
            members.update_member, self.viewer, member, **changes, seen=changes.seen
        )
        return Response(MemberSerializer(member).data)


class MemberLink(CampaignEndpoint):
    serializer_class = SignInLinkSerializer
    writers = Role.STAFF

    @extend_schema(request=None)
    def post(self, request: Request, slug: str, member_id: UUID) -> Response:
        """Their sign-in link, made now if they have none. It gives a player's rights."""
        member = members.get_member(self.viewer, member_id)
        require_no_duel(self.viewer, member)
        link = self.write(keys.issue_link, self.viewer, member)
        site = printed_site_url(request, self.viewer.campaign)
        return Response({"url": sign_in_url(site, keys.secret_shown_to(self.viewer, link) or "")})

    def delete(self, request: Request, slug: str, member_id: UUID) -> Response:
        """Revoke their link, and sign out every phone that used it."""
        self.write(keys.revoke_links, self.viewer, members.get_member(self.viewer, member_id))
        return Response(status=204)
