from collections.abc import Callable, Sequence
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import (
    CampaignEndpoint,
    StrictModelSerializer,
    StrictSerializer,
    Viewed,
    field_from,
    named,
    public_id,
)
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.models import Character
from larp.campaign.events.days import current_day
from larp.campaign.rituals import catalogue, queries, services
from larp.campaign.rituals.models import MOST, Casting, Ritual


class RitualSerializer(StrictModelSerializer):
    id = public_id()

    class Meta:
        model = Ritual
        fields = ["id", *catalogue.DETAILS]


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
    leader = serializers.UUIDField(source="leader.uuid")
    state = serializers.ChoiceField(Casting.State.values)
    outcome = serializers.ChoiceField(Casting.Outcome.values)
    note = serializers.CharField(allow_blank=True)
    at = serializers.DateTimeField()
    shares = ShareSerializer(many=True)


class _Rituals(CampaignEndpoint):
    serializer_class = RitualSerializer
    readers = Role.PLAYER
    writers = Role.STAFF


class RitualList(_Rituals):
    @extend_schema(responses=RitualSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The campaign's rituals."""
        return self.paged(RitualSerializer, queries.visible_rituals(self.viewer))

    @extend_schema(responses={201: RitualSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Write a ritual."""
        ritual = self.write(catalogue.create_ritual, self.viewer, self.read(RitualSerializer))
        return Response(RitualSerializer(ritual).data, status=201)


class RitualDetail(_Rituals):
    def patch(self, request: Request, slug: str, ritual_id: UUID) -> Response:
        """Change a ritual. Past castings keep what they cost."""
        ritual, changes = queries.get_ritual(self.viewer, ritual_id), self.read(RitualSerializer)
        ritual = self.write(catalogue.update_ritual, self.viewer, ritual, changes)
        return Response(RitualSerializer(ritual).data)


class RitualistList(_Rituals):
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
        return [Viewed(each, None, state=each.state_on(today).value) for each in castings]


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
        body["ritual"] = named(queries.visible_rituals(self.viewer), body["ritual"], "ritual")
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
