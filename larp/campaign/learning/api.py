"""What a character has learned, and the endpoints that rituals, spells and skills share."""

from typing import Any
from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.base.refusals import Invalid, NotFound
from larp.base.web.routes import Routes
from larp.campaign.api.base import (
    CampaignEndpoint,
    StrictModelSerializer,
    StrictSerializer,
    field_from,
    public_id,
)
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import get_character
from larp.campaign.learning import catalogue, services
from larp.campaign.learning.cards import CardReader, versions_as_read, whole_cards
from larp.campaign.learning.models import ABILITY_KINDS, Ability, Grant, Version
from larp.campaign.learning.queries import (
    abilities_of,
    find_learnable,
    get_ability,
    readable,
)

MOST_AT_ONCE = 200


# A kind's own serializer lists `id`, its model's `CARD`, `note` and `withdraw`.
class AbilitySerializer(StrictModelSerializer):
    id = public_id()
    note = field_from(
        Version, "note", write_only=True, help_text="Why it changed. All who know it may read this."
    )
    withdraw = serializers.BooleanField(
        write_only=True,
        required=False,
        help_text="If it stops being common, take it from all who have not learned it. "
        "Otherwise today's characters keep it.",
    )

    @staticmethod
    def card_reader(viewer: Viewer) -> CardReader:
        return whole_cards(viewer)


class AbilityVersionSerializer(StrictSerializer):
    number = serializers.IntegerField()
    before = serializers.DictField(help_text="Its fields until then. Empty for the first version.")
    card = serializers.DictField(help_text="Its fields from then on.")
    note = serializers.CharField(allow_blank=True)
    made_by = serializers.CharField(source="made_by.name", help_text="Their name.")
    made_at = serializers.DateTimeField()


class KnownAbilitySerializer(StrictSerializer):
    id = serializers.UUIDField(source="ability.uuid")
    kind = serializers.ChoiceField(ABILITY_KINDS, source="ability.kind")
    name = serializers.CharField(source="ability.name")
    rank = serializers.IntegerField(help_text="0 for a skill that is taught and not yet bought.")
    source = serializers.CharField(help_text="Where it came from.")  # type: ignore[assignment]


class AbilityGrantSerializer(StrictSerializer):
    ids = serializers.ListField(
        child=serializers.UUIDField(), min_length=1, max_length=MOST_AT_ONCE
    )
    source = field_from(Grant, "source", required=False)


class LearnedList(CampaignEndpoint):
    readers = Role.PLAYER
    writers = Role.STAFF

    @extend_schema(responses=KnownAbilitySerializer(many=True))
    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """A character's rituals, spells and skills, for their player and for staff."""
        character = get_character(self.viewer, character_id)
        return self.paged(KnownAbilitySerializer, abilities_of(self.viewer, character))

    @extend_schema(request=AbilityGrantSerializer, responses={204: None})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Grant rituals and spells, and teach skills. What is known already is left as it is."""
        character, things = get_character(self.viewer, character_id), []
        body = self.read(AbilityGrantSerializer)
        for each in body["ids"]:
            if (thing := find_learnable(self.viewer, str(each))) is None:
                raise Invalid.field("ids", f"No ritual, spell or skill has the id {each}.")
            things.append(thing)
        self.write(services.grant, self.viewer, character, things, body.get("source", ""))
        return Response(status=204)


class LearnedEntry(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, character_id: UUID, ability_id: UUID) -> Response:
        """Withdraw a granted ritual or spell, or a skill that is taught and not bought."""
        character = get_character(self.viewer, character_id)
        if (thing := find_learnable(self.viewer, str(ability_id))) is None:
            raise NotFound("ritual, spell or skill")
        self.write(services.withdraw, self.viewer, character, thing)
        return Response(status=204)


class _Abilities(CampaignEndpoint):
    readers = Role.PLAYER
    writers = Role.STAFF
    serializer_class: Any

    @property
    def model(self) -> type[Ability]:
        return self.serializer_class.Meta.model  # type: ignore[no-any-return]

    def ability(self, ids: dict[str, UUID]) -> Ability:
        return get_ability(self.viewer, self.model, ids[f"{self.model.kind}_id"])

    def show(self, ability: Ability, status: int = 200) -> Response:
        return Response(self.get_serializer(ability).data, status=status)


class _List(_Abilities):
    def get(self, request: Request, slug: str) -> Response:
        """All of them for staff. For anyone else, those that are common or that they know."""
        page = self.page_of(readable(self.viewer, self.model))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    def post(self, request: Request, slug: str) -> Response:
        """Write one. It is common unless `is_secret` is true."""
        values = self.read(self.serializer_class)
        note, _ = values.pop("note", ""), values.pop("withdraw", None)
        created = self.write(catalogue.create_ability, self.viewer, self.model, values, note)
        return self.show(created, 201)


class _Detail(_Abilities):
    def get(self, request: Request, slug: str, **ids: UUID) -> Response:
        """One of them, with its full text."""
        return self.show(self.ability(ids))

    def patch(self, request: Request, slug: str, **ids: UUID) -> Response:
        """Issue an erratum. What was cast or bought keeps what it cost."""
        ability, changes = self.ability(ids), self.read(self.serializer_class)
        note, withdraw = changes.pop("note", ""), changes.pop("withdraw", False)
        revise = catalogue.revise_ability
        return self.show(self.write(revise, self.viewer, ability, changes, note, withdraw=withdraw))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, **ids: UUID) -> Response:
        """Delete one that nobody has learned or used."""
        self.write(catalogue.delete_ability, self.viewer, self.ability(ids))
        return Response(status=204)


class _Versions(_Abilities):
    @extend_schema(responses=AbilityVersionSerializer(many=True))
    def get(self, request: Request, slug: str, **ids: UUID) -> Response:
        """The versions that staff have made, newest first."""
        read = self.serializer_class.card_reader(self.viewer)
        versions = versions_as_read(self.viewer, self.ability(ids), read)
        return self.paged(AbilityVersionSerializer, versions)


def catalogue_endpoints(shape: Any) -> Routes:
    """The routes `api-KINDs`, `api-KIND` and `api-KIND-versions`, for an `AbilitySerializer`."""
    kind = shape.Meta.model.kind

    def endpoint(base: type[_Abilities]) -> Any:
        # The reference takes an operation's name and its heading from the class.
        name = kind.title() + base.__name__.lstrip("_")
        return type(name, (base,), {"serializer_class": shape, "__module__": shape.__module__})

    listing = extend_schema_view(
        get=extend_schema(responses=shape(many=True)), post=extend_schema(responses={201: shape})
    )(endpoint(_List))
    one = f"{kind}s/<uuid:{kind}_id>"
    return [
        path(f"{kind}s/", listing.as_view(), name=f"api-{kind}s"),
        path(f"{one}/", endpoint(_Detail).as_view(), name=f"api-{kind}"),
        path(f"{one}/versions/", endpoint(_Versions).as_view(), name=f"api-{kind}-versions"),
    ]
