from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.base.bidi import without_controls
from larp.campaign.api.base import (
    CampaignEndpoint,
    StrictModelSerializer,
    StrictSerializer,
    field_from,
    named,
    public_id,
)
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters import deaths
from larp.campaign.characters.api.characters import pool_total_field
from larp.campaign.characters.bequests import HEADINGS, Bequest, bequests_of
from larp.campaign.characters.models import Character, Death
from larp.campaign.characters.queries import get_character, visible_characters


class DeathSerializer(StrictModelSerializer):
    id = public_id()
    character = serializers.UUIDField(source="character.uuid", read_only=True)
    successor = serializers.UUIDField(source="successor.uuid", read_only=True, allow_null=True)

    class Meta:
        model = Death
        fields = ["id", "character", "status", "cause", "successor"]
        fields += ["recorded_at", "ended_at", "is_undone"]
        extra_kwargs = {"ended_at": {"help_text": "When the character came back into play."}}


class ReplacementSerializer(StrictSerializer):
    name = field_from(Character, "name")
    caster = field_from(Character, "caster")
    bones = pool_total_field()
    full_mana = pool_total_field()


class NewDeathSerializer(StrictSerializer):
    status = field_from(Death, "status")
    cause = field_from(Death, "cause")
    replacement = ReplacementSerializer(required=False, help_text="A new character, or else:")
    successor = serializers.UUIDField(required=False, help_text="One that the player has.")
    carry_over = serializers.ListField(
        child=serializers.CharField(max_length=80),
        required=False,
        help_text="The ids of some of the character's `bequests`.",
    )


class BequestSerializer(StrictSerializer):
    id = serializers.CharField(read_only=True)
    kind = serializers.CharField(read_only=True, help_text=f"One of {', '.join(HEADINGS)}.")
    name = serializers.SerializerMethodField()

    def get_name(self, bequest: Bequest) -> str:
        return without_controls(bequest.label)


class _Deaths(CampaignEndpoint):
    serializer_class = DeathSerializer
    readers = writers = Role.STAFF


class DeathList(_Deaths):
    readers = Role.PLAYER

    @extend_schema(responses=DeathSerializer(many=True))
    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """A character's deaths and retirements, newest first, with those that were undone."""
        character = get_character(self.viewer, character_id)
        return self.paged(DeathSerializer, character.deaths.with_names())

    @extend_schema(request=NewDeathSerializer, responses={201: DeathSerializer})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Record a death or a retirement, or add a cause or a replacement to one that stands."""
        character, body = get_character(self.viewer, character_id), self.read(NewDeathSerializer)
        if "successor" in body:
            characters = visible_characters(self.viewer)
            body["successor"] = named(characters, body["successor"], "successor")
        death = self.write(deaths.record_death, self.viewer, character, **body)
        return Response(DeathSerializer(death).data, status=201)


class UndoDeath(_Deaths):
    @extend_schema(request=None)
    def post(self, request: Request, slug: str, death_id: UUID) -> Response:
        """Undo a mistake. What carried over goes back, and a replacement made for it retires."""
        death = self.write(deaths.undo_death, self.viewer, deaths.get_death(self.viewer, death_id))
        return Response(DeathSerializer(death).data)


class BequestList(_Deaths):
    @extend_schema(responses=BequestSerializer(many=True))
    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """What could carry over from this character to a replacement."""
        character = get_character(self.viewer, character_id)
        return self.paged(BequestSerializer, bequests_of(self.viewer, character))
