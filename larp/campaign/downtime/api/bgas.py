from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, Viewed, named
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.queries import visible_characters
from larp.campaign.downtime import answers, bgas, slots
from larp.campaign.downtime.access import (
    acting_for,
    answerable_bgas,
    get_bga,
    visible_bgas,
    visible_projects,
)
from larp.campaign.downtime.api import shapes
from larp.campaign.downtime.assignments import assign_bgas
from larp.campaign.downtime.bga_import import IMPORTER, import_bgas, preview_bgas
from larp.campaign.downtime.effects.queries import with_effects
from larp.campaign.downtime.models import Bga
from larp.campaign.downtime.projects import possible_partners
from larp.campaign.downtime.queue import HELD
from larp.campaign.events.services import get_event
from larp.campaign.jobs.handover import move_to_worker
from larp.campaign.people.staff import staff_of
from larp.campaign.spreadsheets.api.imports import ImportEndpoint


class BgaSlots(CampaignEndpoint):
    readers = Role.PLAYER
    writers = Role.STAFF

    @extend_schema(responses=shapes.SlotSerializer(many=True))
    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """A character's slots for BGAs, by deadline."""
        character = acting_for(self.viewer, character_id)
        return self.paged(shapes.SlotSerializer, character.slots.select_related("event"))

    @extend_schema(request=shapes.SlotGrantSerializer, responses={204: None})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Grant more."""
        character = acting_for(self.viewer, character_id)
        values = self.read(shapes.SlotGrantSerializer)
        self.write(slots.grant_slots, self.viewer, character, **values)
        return Response(status=204)


class BgaWindow(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(request=shapes.BgaWindowSerializer, responses={204: None})
    def post(self, request: Request, slug: str, event_id: UUID) -> Response:
        """Extend the window for sending this event's BGAs."""
        event, values = get_event(self.viewer, event_id), self.read(shapes.BgaWindowSerializer)
        if "character" in values:
            characters = visible_characters(self.viewer)
            values["character"] = named(characters, values["character"], "character")
        self.write(slots.extend_window, self.viewer, event, **values)
        return Response(status=204)


class _Bgas(shapes.SubjectEndpoint):
    serializer_class = shapes.BgaSerializer
    readers = writers = Role.PLAYER

    def reply(self, bga: Bga, status: int = 200) -> Response:
        return Response(shapes.BgaSerializer(get_bga(self.viewer, bga.uuid)).data, status=status)

    def contents(self, values: dict[str, Any]) -> dict[str, Any]:
        if project := values.get("project"):
            values["project"] = named(visible_projects(self.viewer), project, "project")
        if partner := values.get("partner"):
            values["partner"] = named(possible_partners(self.viewer), partner, "partner")
        return values


class BgaList(_Bgas):
    @extend_schema(
        parameters=[shapes.BgaFilterSerializer], responses=shapes.BgaSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        """Your own BGAs and, for staff, those that you may answer. Newest first."""
        rows = with_effects(visible_bgas(self.viewer)).order_by("-id")
        if member := self.filters(shapes.BgaFilterSerializer).get("assigned_to"):
            rows = rows.filter(assigned_to__uuid=member, may_judge=True)  # type: ignore[misc]
        return self.paged(shapes.BgaSerializer, rows)

    @extend_schema(request=shapes.NewBgaSerializer, responses={201: shapes.BgaSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Send a BGA, or keep it as a draft. Staff may send one for a player."""
        values = self.read(shapes.NewBgaSerializer)
        character, send = acting_for(self.viewer, values.pop("character")), values.pop("send")
        bga = self.write(bgas.write_bga, self.viewer, character, self.contents(values), send=send)
        return self.reply(bga, 201)


class BgaDetail(_Bgas):
    def get(self, request: Request, slug: str, bga_id: UUID) -> Response:
        """One BGA."""
        return Response(shapes.BgaSerializer(get_bga(self.viewer, bga_id)).data)

    @extend_schema(request=shapes.BgaDraftSerializer)
    def patch(self, request: Request, slug: str, bga_id: UUID) -> Response:
        """Change a draft of your own, or send it."""
        bga, values = get_bga(self.viewer, bga_id), self.read(shapes.BgaDraftSerializer)
        send = values.pop("send", False)
        return self.reply(
            self.write(bgas.rewrite_draft, self.viewer, bga, self.contents(values), send=send)
        )


class BgaAnswer(_Bgas):
    writers = Role.STAFF

    @extend_schema(request=shapes.BgaAnswerSerializer)
    def patch(self, request: Request, slug: str, bga_id: UUID) -> Response:
        """Answer a BGA. Its player sees nothing until the answers are released."""
        bga, changes = get_bga(self.viewer, bga_id), self.read(shapes.BgaAnswerSerializer)
        return self.reply(self.write(answers.answer_bga, self.viewer, bga, changes))


class BgaRelease(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(request=None, responses=shapes.BgaReleaseSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Release every answer that is ready, and carry out what was accepted."""
        if answers.is_long_release(self.viewer):
            move_to_worker(request, self.viewer)
        release = self.write(answers.release_answers, self.viewer)
        held = answerable_bgas(self.viewer).filter(HELD)
        return Response(shapes.BgaReleaseSerializer(Viewed(release, held)).data)


class BgaAssignment(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(request=shapes.BgaAssignmentSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Assign unreleased BGAs to a member of staff, or to nobody: all of them, or none."""
        values = self.read(shapes.BgaAssignmentSerializer)
        to = values["to"] and named(staff_of(self.viewer), values["to"], "to")
        self.write(assign_bgas, self.viewer, values["bgas"], to)
        return Response(status=204)


class BgaImport(ImportEndpoint):
    importer = IMPORTER

    @extend_schema(request=shapes.BgaFileSerializer, responses=shapes.BgaImportSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Import BGAs: every new row, or none. `bad_rows` lists every error in `fields`."""
        file, values = self.read_file(shapes.BgaFileSerializer)
        plan = preview_bgas(self.viewer, file)
        plan.require_no_errors()
        if plan.changes and not values["preview"]:
            self.write(import_bgas, self.viewer, file)
        rows = {"new_rows": [each.row for each in plan.changes], "known_rows": plan.known}
        return Response(rows | {"notices": plan.notices})
