from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.base.edits import Edit
from larp.campaign.api.base import (
    CampaignEndpoint,
    StrictModelSerializer,
    StrictSerializer,
    named,
    public_id,
)
from larp.campaign.campaigns.roles import Role
from larp.campaign.events.services import visible_events
from larp.campaign.fields import definitions, privacy
from larp.campaign.fields.access import readers_of
from larp.campaign.fields.models import SETTINGS, Choice, Field
from larp.campaign.fields.queries import get_choice, get_field, visible_fields
from larp.campaign.people.members import get_member, visible_members

_POSITION = {"max_value": 1000, "help_text": "Its place in the order, counted from 0."}


class FieldChoiceSerializer(StrictModelSerializer):
    id = public_id()

    class Meta:
        model = Choice
        fields = ["id", "name", "position", "is_removed"]
        extra_kwargs = {"position": _POSITION}


class _EventId(serializers.UUIDField):
    def to_representation(self, value: Any) -> str:
        return str(value.uuid)


class CampaignFieldSerializer(StrictModelSerializer):
    id = public_id()
    choices = FieldChoiceSerializer(source="options", many=True, read_only=True)
    new_choices = serializers.ListField(
        child=serializers.CharField(),
        max_length=definitions.MOST_CHOICES,
        required=False,
        write_only=True,
        help_text="The names of choices to add.",
    )
    only_at = serializers.ListField(
        child=_EventId(),
        max_length=100,
        required=False,
        help_text="The events that ask a field of registrations. With none, every event does.",
    )

    class Meta:
        model = Field
        fields = ["id", *SETTINGS, "position", "is_removed", "choices", "new_choices", "only_at"]
        extra_kwargs = {
            "position": _POSITION,
            "seen_by": {"help_text": "By default staff, or for a private field its player too."},
            "is_removed": {"help_text": "True hides it, and loses nothing."},
        }


class ErasureSerializer(StrictSerializer):
    player = serializers.UUIDField(
        allow_null=True, help_text="A member's id, or null for everyone."
    )


class FieldReaderSerializer(StrictSerializer):
    id = public_id()
    name = serializers.CharField(read_only=True)


class _Fields(CampaignEndpoint):
    serializer_class = CampaignFieldSerializer
    readers, writers = Role.PLAYER, Role.STAFF

    def read_settings(self) -> Edit:
        body, events = self.read(CampaignFieldSerializer), visible_events(self.viewer)
        if "only_at" in body:
            body["only_at"] = [named(events, x, "only_at") for x in dict.fromkeys(body["only_at"])]
        return body


class FieldList(_Fields):
    @extend_schema(responses=CampaignFieldSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The campaign's fields, in order. Only staff get the staff-only and the removed ones."""
        return self.paged(CampaignFieldSerializer, visible_fields(self.viewer))

    @extend_schema(responses={201: CampaignFieldSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Define a field."""
        settings = self.read_settings()
        field = self.write(definitions.create_field, self.viewer, settings)
        return Response(CampaignFieldSerializer(field).data, status=201)


class FieldDetail(_Fields):
    def get(self, request: Request, slug: str, field_id: UUID) -> Response:
        """One field."""
        return Response(CampaignFieldSerializer(get_field(self.viewer, field_id)).data)

    def patch(self, request: Request, slug: str, field_id: UUID) -> Response:
        """Change, move, remove or restore a field. A new kind must fit every stored value."""
        field, changes = get_field(self.viewer, field_id), self.read_settings()
        field = self.write(definitions.update_field, self.viewer, field, changes)
        return Response(CampaignFieldSerializer(field).data)


class ChoiceDetail(CampaignEndpoint):
    serializer_class = FieldChoiceSerializer
    writers = Role.STAFF

    def patch(self, request: Request, slug: str, choice_id: UUID) -> Response:
        """Rename, move, remove or restore a choice. Those who hold it keep it."""
        choice, changes = get_choice(self.viewer, choice_id), self.read(FieldChoiceSerializer)
        choice = self.write(definitions.update_choice, self.viewer, choice, changes)
        return Response(FieldChoiceSerializer(choice).data)


class Erasure(CampaignEndpoint):
    serializer_class = ErasureSerializer
    writers = Role.STAFF

    @extend_schema(responses={204: None})
    def post(self, request: Request, slug: str, field_id: UUID) -> Response:
        """Erase a private field's values and history. It takes a reader or an organiser."""
        field, player_id = get_field(self.viewer, field_id), self.read(ErasureSerializer)["player"]
        player = named(visible_members(self.viewer), player_id, "player") if player_id else None
        self.write(privacy.erase, self.viewer, field, player)
        return Response(status=204)


class ReaderList(CampaignEndpoint):
    serializer_class = FieldReaderSerializer
    readers = Role.STAFF

    @extend_schema(responses=FieldReaderSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The members who may read private fields and email addresses."""
        return self.paged(FieldReaderSerializer, readers_of(self.viewer.campaign))


class ReaderDetail(CampaignEndpoint):
    serializer_class = FieldReaderSerializer

    @extend_schema(request=None)
    def post(self, request: Request, slug: str, member_id: UUID) -> Response:
        """Let a member of staff read private fields."""
        member = get_member(self.viewer, member_id)
        self.write(privacy.set_reader, self.viewer, member, True)
        return Response(FieldReaderSerializer(member).data)

    def delete(self, request: Request, slug: str, member_id: UUID) -> Response:
        """Stop them reading private fields."""
        self.write(privacy.set_reader, self.viewer, get_member(self.viewer, member_id), False)
        return Response(status=204)
