from uuid import UUID

from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, Viewed
from larp.campaign.campaigns.roles import Role
from larp.scenes.scenes.api.shapes import SceneTableSerializer
from larp.scenes.scenes.loaded import LoadedScene
from larp.scenes.scenes.models import Scene
from larp.scenes.scenes.queries import get_scene
from larp.scenes.scenes.view import SceneView

LATEST_PASSAGES = 5


class SceneEndpoint(CampaignEndpoint):
    """Every write answers with the table as it then stands."""

    serializer_class = SceneTableSerializer
    readers = Role.PLAYER
    writers = Role.REFEREE

    def scene(self, scene_id: UUID) -> Scene:
        return get_scene(self.viewer, scene_id)

    def table(self, scene_id: UUID, status: int = 200) -> Response:
        view = SceneView(self.viewer, LoadedScene(self.scene(scene_id)))
        return Response(
            SceneTableSerializer(Viewed(view.scene, view, latest=view.story(LATEST_PASSAGES))).data,
            status=status,
        )
