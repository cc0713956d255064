from typing import Any
from uuid import UUID

from rest_framework.response import Response
from rest_framework.serializers import Serializer

from larp.api.base import CampaignEndpoint
from larp.api.scenes.shapes import SceneTableSerializer
from larp.campaigns.roles import Role
from larp.scenes.models import Scene
from larp.scenes.queries import get_scene
from larp.scenes.sitting import Sitting
from larp.scenes.view import SceneView

LATEST_PASSAGES = 5


class _Table:
    """A scene, with one viewer's view of it."""

    def __init__(self, view: SceneView) -> None:
        self.view = view
        self.latest = view.story(LATEST_PASSAGES)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.view.scene, name)


class SceneEndpoint(CampaignEndpoint):
    """Every write answers with the table as it then stands."""

    serializer_class = SceneTableSerializer
    readers = Role.PLAYER
    writers = Role.REFEREE

    def scene(self, scene_id: UUID) -> Scene:
        return get_scene(self.viewer, scene_id)

    def table(self, scene_id: UUID, status: int = 200) -> Response:
        view = SceneView(self.viewer, Sitting(self.scene(scene_id)))
        return Response(SceneTableSerializer(_Table(view)).data, status=status)

    def filters(self, shape: type[Serializer[None]]) -> dict[str, Any]:
        query = shape(data=self.request.query_params.dict())
        query.is_valid(raise_exception=True)
        return dict(query.validated_data)
