from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import prefetch_related_objects
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import StrictSerializer, named
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.queries import plays
from larp.campaign.downtime import projects
from larp.campaign.downtime.access import acting_for, get_project, visible_projects
from larp.campaign.downtime.api import shapes
from larp.campaign.downtime.models import Project


class _Projects(shapes.SubjectEndpoint):
    serializer_class = shapes.ProjectSerializer
    readers = writers = Role.PLAYER

    def describe(self, rows: Sequence[Any]) -> Any:
        prefetch_related_objects(rows, "collaborators__character")
        described = []
        for project in rows:
            places = project.collaborators.all()
            is_outside = not any(plays(self.viewer, place.character) for place in places)
            described.append(
                {
                    "uuid": project.uuid,
                    "title": project.title,
                    **shapes.references(project.subject if project.subject_name else None),
                    "proposal": project.proposal,
                    "length": project.length if project.done or is_outside else None,
                    "segments": project.done,
                    "collaborators": [
                        {"character": place.character.uuid, "has_agreed": place.has_agreed}
                        for place in places
                    ],
                    "completed_at": project.completed_at,
                }
            )
        return shapes.ProjectSerializer(described, many=True).data

    def reply(self, project: Project, status: int = 200) -> Response:
        return Response(self.describe([get_project(self.viewer, project.uuid)])[0], status=status)

    def read_with_character(self, shape: type[StrictSerializer]) -> dict[str, Any]:
        values, characters = self.read(shape), self.viewer.campaign.characters.exclude(player=None)
        return values | {"character": named(characters, values["character"], "character")}


class ProjectList(_Projects):
    @extend_schema(responses=shapes.ProjectSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The research projects that you are in or, for staff, all. Newest first."""
        rows = self.page_of(visible_projects(self.viewer))
        return self.get_paginated_response(self.describe(rows))

    @extend_schema(request=shapes.NewProjectSerializer, responses={201: shapes.ProjectSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start a project, toward a formula, a ritual, a spell, a skill or a proposal."""
        values = self.read(shapes.NewProjectSerializer)
        character = acting_for(self.viewer, values.pop("character"))
        return self.reply(self.write(projects.start_project, self.viewer, character, **values), 201)


class ProjectDetail(_Projects):
    writers = Role.STAFF

    def get(self, request: Request, slug: str, project_id: UUID) -> Response:
        """One project."""
        return Response(self.describe([get_project(self.viewer, project_id)])[0])

    @extend_schema(request=shapes.ProjectShapeSerializer)
    def patch(self, request: Request, slug: str, project_id: UUID) -> Response:
        """Set its aim and its length."""
        project = get_project(self.viewer, project_id)
        changes = self.read(shapes.ProjectShapeSerializer)
        return self.reply(self.write(projects.shape_project, self.viewer, project, changes))


class ProjectFinds(_Projects):
    writers = Role.STAFF

    @extend_schema(request=shapes.FindSerializer)
    def post(self, request: Request, slug: str, project_id: UUID) -> Response:
        """Add segments for a find in play."""
        project = get_project(self.viewer, project_id)
        values = self.read_with_character(shapes.FindSerializer)
        return self.reply(self.write(projects.add_find, self.viewer, project, **values))


class ProjectInvitations(_Projects):
    @extend_schema(request=shapes.InvitationSerializer)
    def post(self, request: Request, slug: str, project_id: UUID) -> Response:
        """Ask a character to collaborate."""
        project = get_project(self.viewer, project_id)
        values = self.read_with_character(shapes.InvitationSerializer)
        return self.reply(self.write(projects.invite, self.viewer, project, **values))


class ProjectConsent(_Projects):
    @extend_schema(request=shapes.ProjectConsentSerializer, responses={204: None})
    def post(self, request: Request, slug: str, project_id: UUID) -> Response:
        """Join a project that a character was asked to, or decline, or leave."""
        project = get_project(self.viewer, project_id)
        values = self.read_with_character(shapes.ProjectConsentSerializer)
        self.write(projects.set_consent, self.viewer, project, **values)
        return Response(status=204)
