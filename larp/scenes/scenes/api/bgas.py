"""The scenes that settle a BGA."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.campaigns.roles import Role
from larp.campaign.downtime.access import get_bga
from larp.scenes.scenes import bgas
from larp.scenes.scenes.api import shapes
from larp.scenes.scenes.api.base import SceneEndpoint


class BgaScenes(SceneEndpoint):
    writers = Role.STAFF

    @extend_schema(responses=shapes.BgaSceneSerializer(many=True))
    def get(self, request: Request, slug: str, bga_id: UUID) -> Response:
        """A BGA's scenes. Its player is shown those that are attached, once it is released."""
        links = bgas.scenes_of(self.viewer, get_bga(self.viewer, bga_id))
        return self.paged(shapes.BgaSceneSerializer, links)

    @extend_schema(request=shapes.NewSceneSerializer, responses={201: shapes.SceneTableSerializer})
    def post(self, request: Request, slug: str, bga_id: UUID) -> Response:
        """Open a scene with the BGA's character in it. A hidden one is revealed on release."""
        bga, body = get_bga(self.viewer, bga_id), self.read(shapes.NewSceneSerializer)
        return self.table(self.write(bgas.open_scene_for, self.viewer, bga, **body).uuid, 201)


class BgaScene(SceneEndpoint):
    writers = Role.STAFF

    @extend_schema(responses=shapes.PassageSerializer(many=True))
    def get(self, request: Request, slug: str, bga_id: UUID, scene_id: UUID) -> Response:
        """The story of one of a BGA's scenes."""
        story = bgas.attached_story(self.viewer, get_bga(self.viewer, bga_id), scene_id)
        return self.paged(shapes.PassageSerializer, story)

    @extend_schema(request=shapes.SceneAttachmentSerializer, responses={204: None})
    def post(self, request: Request, slug: str, bga_id: UUID, scene_id: UUID) -> Response:
        """Attach a scene's story to the answer, or take it off."""
        bga, scene = get_bga(self.viewer, bga_id), self.scene(scene_id)
        body = self.read(shapes.SceneAttachmentSerializer)
        self.write(bgas.attach_scene, self.viewer, bga, scene, **body)
        return Response(status=204)
