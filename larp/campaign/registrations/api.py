from collections.abc import Sequence
from functools import partial
from typing import Any
from uuid import UUID

from django.http import FileResponse
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.base.edits import Edit
from larp.base.refusals import Invalid
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, field_from, named, public_id
from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.queries import visible_characters
from larp.campaign.events.services import get_event, visible_events
from larp.campaign.fields.access import Rights
from larp.campaign.fields.api.values import values_edit, values_field
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import Answers, every_field, registration_fields
from larp.campaign.people.members import visible_members
from larp.campaign.registrations import services
from larp.campaign.registrations.importing import importer_for
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.queries import (
    get_registration,
    places_in_line,
    visible_registrations,
)
from larp.campaign.registrations.table import write_registrations
from larp.campaign.spreadsheets.api import imports
from larp.campaign.spreadsheets.api.exports import FileEndpoint
from larp.campaign.spreadsheets.downloads import file_reply


class RegistrationChangeSerializer(StrictSerializer):
    character = serializers.UUIDField(
        required=False,
        allow_null=True,
        help_text="By default their only active one. In a reply it is null for crew, and when "
        "the one that was chosen has died or changed hands.",
    )
    is_crew = field_from(Registration, "is_crew")
    state = field_from(
        Registration,
        "state",
        help_text="A player's `coming` joins the waiting list if the event is full. "
        "Staff's gives a place even then.",
    )
    owed = field_from(Registration, "owed", help_text="Only staff set it. 0 marks it paid.")
    values = values_field(required=False)


class RegistrationSerializer(RegistrationChangeSerializer):
    id = public_id()
    event = serializers.UUIDField()
    player = serializers.UUIDField(required=False, help_text="A member's id. By default yours.")
    place_in_line = serializers.IntegerField(
        read_only=True, allow_null=True, help_text="On the waiting list, counted from 1."
    )
    is_walk_in = serializers.BooleanField(read_only=True)


class RegistrationQuerySerializer(serializers.Serializer[None]):
    event = serializers.UUIDField(required=False)
    player = serializers.UUIDField(required=False)
    state = field_from(Registration, "state")


class RegistrationExportSerializer(serializers.Serializer[None]):
    private = serializers.BooleanField(
        default=False, help_text="Add the private fields. It takes a reader."
    )


class _Registrations(CampaignEndpoint):
    serializer_class = RegistrationSerializer
    readers = writers = Role.PLAYER

    def shown(
        self, registrations: Sequence[Registration], *, with_private: bool = True
    ) -> list[dict[str, Any]]:
        rights, places = Rights(self.viewer), places_in_line(registrations)
        fields = [
            each
            for each in every_field(self.viewer.campaign)
            if each.is_of_registrations and (with_private or not each.is_private)
        ]
        answers = Answers(fields, registrations)

        def show(each: Registration) -> dict[str, Any]:
            asked = (x for x in fields if x.is_asked_at(each.event))
            readable = {str(x.uuid) for x in asked if rights.reads(x, each)}
            character = each.listed_character
            return {
                "id": each.uuid,
                "event": each.event.uuid,
                "player": each.player.uuid,
                "character": character.uuid if character else None,
                "is_crew": each.is_crew,
                "state": each.state,
                "place_in_line": places.get(each.pk),
                "owed": each.owed,
                "is_walk_in": each.is_walk_in,
                "values": {k: v for k, v in answers.to_json(each).items() if k in readable},
            }

        return [show(each) for each in registrations]

    def arguments(
        self, body: Edit, event: Event, player: Member
    ) -> tuple[Edit, dict[str, Field], Edit]:
        """The body, as the services take it."""
        answers, rights = values_edit(body), Rights(self.viewer)
        body.pop("values", None)
        if body.get("character"):
            characters = visible_characters(self.viewer)
            body["character"] = named(characters, body["character"], "character")
        fields = {
            str(each.uuid): each
            for each in registration_fields(self.viewer.campaign, event)
            if str(each.uuid) in answers and rights.knows(each, player)
        }
        if len(fields) < len(answers):
            raise Invalid.field("values", "One of those is no field of this event that you see.")
        return body, fields, answers


class RegistrationList(_Registrations):
    @extend_schema(
        parameters=[RegistrationQuerySerializer], responses=RegistrationSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        """Your registrations, or everyone's for staff. A list leaves out private values."""
        wanted = {
            name if name == "state" else f"{name}__uuid": value
            for name, value in self.filters(RegistrationQuerySerializer).items()
        }
        page = self.page_of(visible_registrations(self.viewer).filter(**wanted))
        return self.get_paginated_response(self.shown(page, with_private=False))

    @extend_schema(responses={201: RegistrationSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Register for an event. If there is a registration already, this changes and renews it."""
        body, player = self.read(RegistrationSerializer), self.viewer.member
        event = named(visible_events(self.viewer), body.pop("event"), "event")
        if (player_id := body.pop("player", player.uuid)) != player.uuid:
            player = named(visible_members(self.viewer), player_id, "player")
        arguments = self.arguments(body, event, player)
        saved = self.write(services.register, self.viewer, event, player, *arguments)
        return Response(self.shown([saved])[0], status=201)


class RegistrationDetail(_Registrations):
    def get(self, request: Request, slug: str, registration_id: UUID) -> Response:
        """One registration, with every value that you may read."""
        return Response(self.shown([get_registration(self.viewer, registration_id)])[0])

    @extend_schema(request=RegistrationChangeSerializer, responses=RegistrationSerializer)
    def patch(self, request: Request, slug: str, registration_id: UUID) -> Response:
        """Change it, or withdraw it. A player may do so until the event's deadline."""
        stored = get_registration(self.viewer, registration_id)
        body = self.read(RegistrationChangeSerializer)
        arguments = self.arguments(body, stored.event, stored.player)
        saved = self.write(services.update_registration, self.viewer, stored, *arguments)
        return Response(self.shown([saved])[0])


class RegistrationPreview(imports.ImportEndpoint):
    takes_operation_id = False

    @extend_schema(
        request=imports.TableFileSerializer, responses=imports.CataloguePreviewSerializer
    )
    def post(self, request: Request, slug: str, event_id: UUID) -> Response:
        """What importing an event's registrations would change."""
        self.importer = importer_for(get_event(self.viewer, event_id))
        return self.preview(imports.TableFileSerializer, imports.CataloguePreviewSerializer)


class RegistrationImport(imports.ImportEndpoint):
    @extend_schema(request=imports.TableImportSerializer, responses=imports.RosterReceiptSerializer)
    def post(self, request: Request, slug: str, event_id: UUID) -> Response:
        """Import an event's registrations: every row, or none."""
        self.importer = importer_for(get_event(self.viewer, event_id))
        return self.commit(imports.TableImportSerializer)


class RegistrationExport(FileEndpoint):
    @extend_schema(
        parameters=[RegistrationExportSerializer],
        responses={200: OpenApiResponse(description="The file.")},
    )
    def get(self, request: Request, slug: str, event_id: UUID, extension: str) -> FileResponse:
        """An event's registrations, as `csv` in UTF-8 or as `xlsx`."""
        event = get_event(self.viewer, event_id)
        with_private = self.filters(RegistrationExportSerializer)["private"]
        write = partial(
            write_registrations, self.viewer, event, extension, with_private=with_private
        )
        return file_reply(extension, write)
