"""The join link, and deciding on applications."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, field_from, named
from larp.campaign.campaigns.addresses import site_url
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.roster import MOST_BONES_OR_MANA
from larp.campaign.fields.access import is_reader
from larp.campaign.joining import deciding, limits, links
from larp.campaign.joining.api.shapes import (
    ApplicationContentsSerializer,
    ApplicationSummarySerializer,
    viewed,
)
from larp.campaign.joining.models import Application
from larp.campaign.joining.queries import get_application, namesakes_of, sent_applications
from larp.campaign.people.members import visible_members

TAG = "applications"


class JoinLinkSerializer(StrictSerializer):
    is_open = serializers.BooleanField()
    url = serializers.CharField(
        allow_null=True, help_text="Null if it is closed, or was made on another computer."
    )


class ApplicationSerializer(ApplicationContentsSerializer):
    member = serializers.UUIDField(
        source="member.uuid", allow_null=True, help_text="Set if they were signed in to apply."
    )
    character = serializers.UUIDField(
        source="character.uuid", allow_null=True, help_text="Set once it is approved."
    )
    namesakes = serializers.ListField(
        child=serializers.UUIDField(), help_text="The members who have a newcomer's name."
    )

    class Meta(ApplicationContentsSerializer.Meta):
        fields = [*ApplicationContentsSerializer.Meta.fields, "member", "character", "namesakes"]


class ApplicationFilterSerializer(serializers.Serializer[None]):
    state = serializers.ChoiceField(Application.State.values[1:], required=False)


class _DecisionSerializer(StrictSerializer):
    revision = serializers.IntegerField(help_text="The one that you read. Any other is `changed`.")


class ApplicationApprovalSerializer(_DecisionSerializer):
    bones = serializers.IntegerField(min_value=0, max_value=MOST_BONES_OR_MANA, required=False)
    full_mana = serializers.IntegerField(min_value=0, max_value=MOST_BONES_OR_MANA, required=False)
    player = serializers.UUIDField(required=False, help_text="A known player, to give it to.")
    is_namesake = serializers.BooleanField(
        required=False, help_text="True if a newcomer is not the member who has their name."
    )


class ApplicationNoteSerializer(_DecisionSerializer):
    note = field_from(Application, "note", required=True, allow_blank=False)


class ApplicationIdsSerializer(StrictSerializer):
    applications = serializers.ListField(
        child=serializers.UUIDField(), min_length=1, max_length=limits.MOST_OPEN
    )


class JoinLinkDetail(CampaignEndpoint):
    @extend_schema(responses=JoinLinkSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The link by which newcomers apply. Its secret follows the `#`."""
        link = links.current_link(self.viewer.campaign)
        secret = link and links.secret_of(link)
        url = links.join_url(site_url(request._request), secret) if secret else None
        return Response(JoinLinkSerializer({"is_open": bool(link), "url": url}).data)

    @extend_schema(request=None, responses=JoinLinkSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Open a new link, in place of any that is open."""
        self.write(links.open_link, self.viewer)
        return self.get(request, slug)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        """Close the link. Applications that were started carry on."""
        self.write(links.close_link, self.viewer)
        return Response(status=204)


class _ApplicationEndpoint(CampaignEndpoint):
    readers = writers = Role.STAFF

    def show(self, application: Application) -> Response:
        namesakes = [each.uuid for each in namesakes_of(self.viewer, application)]
        shown = viewed(application, reads_private=is_reader(self.viewer), namesakes=namesakes)
        return Response(ApplicationSerializer(shown).data)


class ApplicationList(_ApplicationEndpoint):
    @extend_schema(
        parameters=[ApplicationFilterSerializer], responses=ApplicationSummarySerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        """The applications that have been sent, oldest first."""
        found = sent_applications(self.viewer).filter(**self.filters(ApplicationFilterSerializer))
        return self.paged(ApplicationSummarySerializer, found)


class ApplicationDetail(_ApplicationEndpoint):
    @extend_schema(responses=ApplicationSerializer)
    def get(self, request: Request, slug: str, application_id: UUID) -> Response:
        """An application. Private answers are left out unless you may read private fields."""
        return self.show(get_application(self.viewer, application_id))


class ApplicationApproval(_ApplicationEndpoint):
    @extend_schema(request=ApplicationApprovalSerializer, responses=ApplicationSerializer)
    def post(self, request: Request, slug: str, application_id: UUID) -> Response:
        """Make its character, and its player unless they are known. It is all or none."""
        application = get_application(self.viewer, application_id)
        terms = self.read(ApplicationApprovalSerializer)
        if "player" in terms:
            terms["player"] = named(visible_members(self.viewer), terms["player"], "player")
        revision = terms.pop("revision")
        return self.show(self.write(deciding.approve, self.viewer, application, revision, terms))


class ApplicationReturn(_ApplicationEndpoint):
    @extend_schema(request=ApplicationNoteSerializer, responses=ApplicationSerializer)
    def post(self, request: Request, slug: str, application_id: UUID) -> Response:
        """Send it back, with a note that its applicant reads."""
        application = get_application(self.viewer, application_id)
        body = self.read(ApplicationNoteSerializer)
        return self.show(self.write(deciding.send_back, self.viewer, application, **body))


class ApplicationRefusal(_ApplicationEndpoint):
    @extend_schema(request=ApplicationIdsSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Turn applications down, and erase what was typed in them."""
        ids = self.read(ApplicationIdsSerializer)["applications"]
        self.write(deciding.turn_down, self.viewer, ids)
        return Response(status=204)


class ApplicationDrafts(CampaignEndpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        """Erase every draft that was never sent."""
        self.write(deciding.erase_drafts, self.viewer)
        return Response(status=204)
