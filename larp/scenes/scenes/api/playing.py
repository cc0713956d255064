"""Moves, odds, narration, undoing and closing."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.campaigns.roles import Role
from larp.campaign.dice_forms.api import ChanceSerializer, DiceNeededSerializer, asking_for_dice
from larp.scenes.scenes import services
from larp.scenes.scenes.api import shapes
from larp.scenes.scenes.api.base import SceneEndpoint
from larp.scenes.scenes.view import chances


class SceneActions(SceneEndpoint):
    writers = Role.PLAYER

    @extend_schema(
        request=shapes.SceneActionSerializer,
        responses={200: shapes.SceneTableSerializer, 422: DiceNeededSerializer},
    )
    def post(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """Make a move that is on offer. With real dice, send it until no more are `wanted`."""
        scene, body = self.scene(scene_id), self.read(shapes.SceneActionSerializer)
        with asking_for_dice():
            self.write(services.act, self.viewer, scene, **body)
        return self.table(scene_id)


class SceneOdds(SceneEndpoint):
    writers = Role.PLAYER
    takes_operation_id = False
    pagination_class = None  # type: ignore[assignment]

    @extend_schema(request=shapes.SceneMoveSerializer, responses=ChanceSerializer(many=True))
    def post(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """The exact odds of a move with these values. It changes nothing."""
        scene, body = self.scene(scene_id), self.read(shapes.SceneMoveSerializer)
        return Response(ChanceSerializer(chances(self.viewer, scene, **body), many=True).data)


class SceneNarration(SceneEndpoint):
    writers = Role.PLAYER

    @extend_schema(request=shapes.NarrationSerializer)
    def post(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """Add your own words to the story."""
        scene, body = self.scene(scene_id), self.read(shapes.NarrationSerializer)
        self.write(services.narrate, self.viewer, scene, **body)
        return self.table(scene_id)


class SceneUndo(SceneEndpoint):
    @extend_schema(request=shapes.SceneStepSerializer)
    def post(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """Take back the last step that stands, be it a death or the closing."""
        scene, body = self.scene(scene_id), self.read(shapes.SceneStepSerializer)
        self.write(services.undo, self.viewer, scene, **body)
        return self.table(scene_id)


class SceneClosing(SceneEndpoint):
    @extend_schema(request=shapes.SceneStepSerializer)
    def post(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """Close the scene. Its characters begin to heal."""
        scene, body = self.scene(scene_id), self.read(shapes.SceneStepSerializer)
        self.write(services.close_scene, self.viewer, scene, **body)
        return self.table(scene_id)
