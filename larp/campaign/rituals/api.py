from collections.abc import Callable, Sequence
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import (
    CampaignEndpoint,
    StrictSerializer,
    Viewed,
    field_from,
    named,
    public_id,
)
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.models import Character
from larp.campaign.events.days import current_day
from larp.campaign.learning.api import AbilitySerializer
from larp.campaign.learning.queries import readable
from larp.campaign.rituals import queries, services
from larp.campaign.rituals.models import MOST, Casting, Ritual


class RitualSerializer(AbilitySerializer):
    class Meta:
        model = Ritual
        fields = ["id", *Ritual.CARD, "note", "withdraw"]


class RitualistSerializer(StrictSerializer):
    id = public_id()
    name = serializers.CharField()


class AssistantSerializer(StrictSerializer):
    character = serializers.UUIDField()
    fatigue = serializers.IntegerField(min_value=0, max_value=MOST)


class NewCastingSerializer(StrictSerializer):
    ritual = serializers.UUIDField()
    leader = serializers.UUIDField(help_text="Takes the Fatigue that the assistants do not.")
    outcome = field_from(Casting, "outcome", required=False)
    note = field_from(Casting, "note", allow_blank=False, help_text="A backlash needs one.")
    assistants = serializers.ListField(child=AssistantSerializer(), max_length=100, required=False)
    fatigue_cost = serializers.IntegerField(
        required=False, help_text="The cost that you showed. Any other is `cost_changed`."
    )


class ConsentSerializer(StrictSerializer):
    character = serializers.UUIDField(
        required=False, help_text="Whose share. It is needed if you could answer for several."
    )


class ShareSerializer(StrictSerializer):
    character = serializers.UUIDField(source="character.uuid")
    name = serializers.CharField(source="character.name")
    fatigue = serializers.IntegerField()
    is_agreed = serializers.BooleanField()


class CastingSerializer(StrictSerializer):
    id = public_id()
    ritual = serializers.UUIDField(source="ritual.uuid")
    ritual_name = serializers.CharField(source="ritual.name")
    leader = serializers.UUIDField(source="leader.uuid")
    state = serializers.ChoiceField(Casting.State.values)
    outcome = serializers.ChoiceField(Casting.Outcome.values)
    note = serializers.CharField(allow_blank=True)
    at = serializers.DateTimeField()
    shares = ShareSerializer(many=True, help_text="Only your own, if you do not know the ritual.")


class RitualistList(CampaignEndpoint):
    readers = Role.PLAYER

    @extend_schema(responses=RitualistSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Those whom you may name in a casting."""
        return self.paged(RitualistSerializer, queries.ritualists(self.viewer))


class _Castings(CampaignEndpoint):
    serializer_class = CastingSerializer
    readers = writers = Role.PLAYER

    def answer(self, casting_id: UUID, service: Callable[..., Casting], *more: object) -> Response:
        self.write(service, self.viewer, queries.get_casting(self.viewer, casting_id), *more)
        return self.show(casting_id)

    def show(self, casting_id: UUID, status: int = 200) -> Response:
        (casting,) = self.as_of_today([queries.get_casting(self.viewer, casting_id)])
        return Response(CastingSerializer(casting).data, status=status)

    def as_of_today(self, castings: Sequence[Casting]) -> list[Viewed]:
        today = current_day(self.viewer.campaign)
        read = set(readable(self.viewer, Ritual).values_list("pk", flat=True))
        return [
            Viewed(
                each,
                None,
                state=each.state_on(today).value,
                shares=queries.shares_seen(self.viewer, each, is_read=each.ritual_id in read),
            )
            for each in castings
        ]


class CastingList(_Castings):
    @extend_schema(responses=CastingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Castings that you entered or take part in, or for staff all of them."""
        castings = self.as_of_today(self.page_of(queries.visible_castings(self.viewer)))
        return self.get_paginated_response(CastingSerializer(castings, many=True).data)

    @extend_schema(request=NewCastingSerializer, responses={201: CastingSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Cast a ritual. It stays `asked` until every other player in it has consented."""
        body, casters = self.read(NewCastingSerializer), queries.ritualists(self.viewer)
        body["ritual"] = named(readable(self.viewer, Ritual), body["ritual"], "ritual")
        body["leader"] = named(casters, body["leader"], "leader")
        body["assistants"] = [
            (named(casters, each["character"], "assistants"), each["fatigue"])
            for each in body.get("assistants", [])
        ]
        return self.show(self.write(services.cast, self.viewer, **body).uuid, status=201)


class CastingConsent(_Castings):
    @extend_schema(request=ConsentSerializer)
    def post(self, request: Request, slug: str, casting_id: UUID) -> Response:
        """Agree to one character's share, on the day of the casting. The last one records it."""
        casting = queries.get_casting(self.viewer, casting_id)
        casters = Character.objects.filter(shares__casting=casting)
        whose = [
            named(casters, each, "character") for each in self.read(ConsentSerializer).values()
        ]
        return self.answer(casting_id, services.consent, *whose)


class CastingRecord(_Castings):
    writers = Role.REFEREE

    @extend_schema(request=None)
    def post(self, request: Request, slug: str, casting_id: UUID) -> Response:
        """Record a waiting casting for everyone in it, if you take no part."""
        return self.answer(casting_id, services.record_for_all)


class CastingCancellation(_Castings):
    @extend_schema(request=None)
    def post(self, request: Request, slug: str, casting_id: UUID) -> Response:
        """Decline or withdraw a casting that is waiting."""
        return self.answer(casting_id, services.cancel)


class CastingReversal(_Castings):
    @extend_schema(request=None)
    def post(self, request: Request, slug: str, casting_id: UUID) -> Response:
        """Undo a recorded casting for everyone in it."""
        return self.answer(casting_id, services.undo)
