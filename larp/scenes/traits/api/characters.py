"""A character's traits, harm and care. Players reach their own, and referees anyone's."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint
from larp.campaign.campaigns.roles import Role
from larp.campaign.dice_forms.api import ChanceSerializer, DiceNeededSerializer, asking_for_dice
from larp.campaign.events.days import current_day
from larp.scenes.traits import care
from larp.scenes.traits.access import get_subject
from larp.scenes.traits.api.shapes import (
    CareChoiceSerializer,
    CareRequestSerializer,
    CareSerializer,
    CharacterTraitsSerializer,
    ClearConditionSerializer,
    TraitsChangeSerializer,
)
from larp.scenes.traits.edits import set_traits
from larp.scenes.traits.summaries import TraitSummary, get_trait_summary, trait_summaries_of


class _OfCharacter(CampaignEndpoint):
    readers = writers = Role.PLAYER

    def trait_summary(self, character_id: UUID, system_key: str) -> TraitSummary:
        return get_trait_summary(self.viewer, get_subject(self.viewer, character_id), system_key)


class TraitsList(_OfCharacter):
    serializer_class = CharacterTraitsSerializer

    @extend_schema(responses=CharacterTraitsSerializer(many=True))
    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Their traits and harm in each system that is on."""
        character, today = get_subject(self.viewer, character_id), current_day(self.viewer.campaign)
        page = self.page_of(trait_summaries_of(self.viewer, character, today))
        shown = CharacterTraitsSerializer(page, many=True, context={"viewer": self.viewer})
        return self.get_paginated_response(shown.data)


class TraitsDetail(_OfCharacter):
    serializer_class = CharacterTraitsSerializer
    writers = Role.REFEREE

    def get(self, request: Request, slug: str, character_id: UUID, system_key: str) -> Response:
        """Their traits and harm in one system, and the care that you may give them."""
        trait_summary = self.trait_summary(character_id, system_key)
        return Response(
            CharacterTraitsSerializer(trait_summary, context={"viewer": self.viewer}).data
        )

    @extend_schema(request=TraitsChangeSerializer, responses=CharacterTraitsSerializer)
    def patch(self, request: Request, slug: str, character_id: UUID, system_key: str) -> Response:
        """Change traits. A referee may for someone in an open scene, or with no traits yet."""
        character = get_subject(self.viewer, character_id)
        body = self.read(TraitsChangeSerializer)
        body.setdefault("traits", {})
        self.write(set_traits, self.viewer, character, system_key, **body)
        return self.get(request, slug, character_id, system_key)


class CareList(_OfCharacter):
    serializer_class = CareSerializer

    @extend_schema(responses=CareSerializer(many=True))
    def get(self, request: Request, slug: str, character_id: UUID, system_key: str) -> Response:
        """What has been done for them between scenes, newest first."""
        return self.paged(
            CareSerializer, care.history_of(self.trait_summary(character_id, system_key))
        )

    @extend_schema(
        request=CareRequestSerializer, responses={201: CareSerializer, 422: DiceNeededSerializer}
    )
    def post(self, request: Request, slug: str, character_id: UUID, system_key: str) -> Response:
        """Make one of the moves listed under `care` in their traits."""
        character, body = get_subject(self.viewer, character_id), self.read(CareRequestSerializer)
        typed = body.pop("dice", "real" if body.get("faces") else "server") == "real"
        with asking_for_dice():
            entry = self.write(
                care.take_care, self.viewer, character, system_key, typed=typed, **body
            )
        return Response(CareSerializer(entry).data, status=201)


class CareOdds(_OfCharacter):
    serializer_class = ChanceSerializer
    pagination_class = None  # type: ignore[assignment]

    @extend_schema(request=CareChoiceSerializer, responses=ChanceSerializer(many=True))
    def post(self, request: Request, slug: str, character_id: UUID, system_key: str) -> Response:
        """The exact odds of a move with these values. It changes nothing."""
        trait_summary = self.trait_summary(character_id, system_key)
        chances = care.care_chances(self.viewer, trait_summary, **self.read(CareChoiceSerializer))
        return Response(ChanceSerializer(chances, many=True).data)


class CareUndo(CampaignEndpoint):
    serializer_class = CareSerializer
    writers = Role.STAFF

    @extend_schema(request=None, responses={201: CareSerializer})
    def post(
        self, request: Request, slug: str, character_id: UUID, system_key: str, care_id: UUID
    ) -> Response:
        """Undo the latest entry that still stands, if nothing has changed them since."""
        character = get_subject(self.viewer, character_id)
        entry = self.write(care.undo_care, self.viewer, character, system_key, care_id)
        return Response(CareSerializer(entry).data, status=201)


class ConditionClear(CampaignEndpoint):
    serializer_class = CareSerializer
    writers = Role.STAFF

    @extend_schema(request=ClearConditionSerializer, responses={201: CareSerializer})
    def post(self, request: Request, slug: str, character_id: UUID, system_key: str) -> Response:
        """Wipe all that they carry from scene to scene in this system. Traits stay."""
        character = get_subject(self.viewer, character_id)
        body = self.read(ClearConditionSerializer)
        entry = self.write(care.clear_condition, self.viewer, character, system_key, **body)
        return Response(CareSerializer(entry).data, status=201)
