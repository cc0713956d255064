"""For staff: runes, and unlockable types."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.arena.rules.runes import RUNES
from larp.arena.stables import services, unlockables
from larp.arena.stables.api.base import ArenaEndpoint
from larp.arena.stables.models import UnlockableType
from larp.arena.stables.unlockables import get_unlockable
from larp.campaign.api.base import StrictSerializer, named, public_id
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.models import Character
from larp.campaign.dice_forms.api import revision_seen

_DETAILS = f"By name: {', '.join(f'`{field.name}`' for field in unlockables.FIELDS)}."


class StableRecipientsSerializer(StrictSerializer):
    characters = serializers.ListField(child=serializers.UUIDField(), min_length=1, max_length=1000)


class RuneAwardSerializer(StableRecipientsSerializer):
    runes = serializers.ListField(child=serializers.ChoiceField(list(RUNES)), min_length=1)


class UnlockableTypeSerializer(StrictSerializer):
    id = public_id()
    details = serializers.DictField(help_text=f"{_DETAILS} Figures left out are a Thump's.")
    revision = serializers.IntegerField(read_only=True)
    holders = serializers.SerializerMethodField(help_text="The characters who may adopt it.")

    @extend_schema_field(serializers.ListField(child=serializers.UUIDField()))
    def get_holders(self, row: UnlockableType) -> list[UUID]:
        return [character.uuid for character in row.holders.all()]


class UnlockableTypeChangeSerializer(StrictSerializer):
    details = serializers.DictField(required=False, help_text="Only those named change.")
    revision = revision_seen()


class StaffEndpoint(ArenaEndpoint):
    readers = writers = Role.STAFF

    def recipients(self, body: dict[str, Any]) -> list[Character]:
        characters = self.viewer.campaign.characters.all()
        return [named(characters, each, "characters") for each in body["characters"]]


class RuneAward(StaffEndpoint):
    @extend_schema(request=RuneAwardSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Give each character one more copy of each rune."""
        body = self.read(RuneAwardSerializer)
        self.write(services.award_runes, self.viewer, self.recipients(body), body["runes"])
        return Response(status=204)


class RuneTaking(StaffEndpoint):
    @extend_schema(request=RuneAwardSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Take one awarded copy of each rune from each character who has one."""
        body = self.read(RuneAwardSerializer)
        self.write(services.take_runes, self.viewer, self.recipients(body), body["runes"])
        return Response(status=204)


class TypeList(StaffEndpoint):
    serializer_class = UnlockableTypeSerializer

    @extend_schema(responses=UnlockableTypeSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The types of Bogle that staff have added."""
        rows = unlockables.all_unlockables(self.viewer).prefetch_related("holders")
        return self.paged(UnlockableTypeSerializer, rows)

    @extend_schema(request=UnlockableTypeSerializer, responses={201: UnlockableTypeSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Add one. No player knows of it until it is granted or fielded."""
        row = self.write(unlockables.add_type, self.viewer, **self.read(UnlockableTypeSerializer))
        return Response(UnlockableTypeSerializer(row).data, status=201)


class TypeDetail(StaffEndpoint):
    serializer_class = UnlockableTypeSerializer

    @extend_schema(request=UnlockableTypeChangeSerializer, responses=UnlockableTypeSerializer)
    def patch(self, request: Request, slug: str, bogle_type_id: UUID) -> Response:
        """Change it, and so every Bogle of it, except in battles that have begun."""
        row = get_unlockable(self.viewer, bogle_type_id)
        body = self.read(UnlockableTypeChangeSerializer)
        changes = body.get("details", {}), body.get("revision")
        row = self.write(unlockables.change_type, self.viewer, row, *changes)
        return Response(UnlockableTypeSerializer(row).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, bogle_type_id: UUID) -> Response:
        """Delete one that nobody has adopted."""
        self.write(unlockables.delete_type, self.viewer, get_unlockable(self.viewer, bogle_type_id))
        return Response(status=204)


class TypeGrant(StaffEndpoint):
    @extend_schema(request=StableRecipientsSerializer, responses=UnlockableTypeSerializer)
    def post(self, request: Request, slug: str, bogle_type_id: UUID) -> Response:
        """Let these characters adopt it."""
        row = get_unlockable(self.viewer, bogle_type_id)
        characters = self.recipients(self.read(StableRecipientsSerializer))
        row = self.write(services.grant_type, self.viewer, row, characters)
        return Response(UnlockableTypeSerializer(row).data)


class TypeTaking(StaffEndpoint):
    @extend_schema(request=StableRecipientsSerializer, responses=UnlockableTypeSerializer)
    def post(self, request: Request, slug: str, bogle_type_id: UUID) -> Response:
        """Stop these characters adopting more of it. They keep those that they have."""
        row = get_unlockable(self.viewer, bogle_type_id)
        characters = self.recipients(self.read(StableRecipientsSerializer))
        row = self.write(services.take_type, self.viewer, row, characters)
        return Response(UnlockableTypeSerializer(row).data)
