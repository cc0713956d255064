"""Opening, reading, casting and playing scenes, and those that settle a BGA."""

from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, Viewed, named
from larp.campaign.campaigns.roles import Role
from larp.campaign.dice_forms.api import ChanceSerializer, DiceNeededSerializer, asking_for_dice
from larp.campaign.downtime.access import get_bga
from larp.scenes.scenes import bgas, services
from larp.scenes.scenes.api import shapes
from larp.scenes.scenes.api.shapes import SceneTableSerializer
from larp.scenes.scenes.loaded import LoadedScene
from larp.scenes.scenes.models import Scene
from larp.scenes.scenes.queries import get_scene, possible_characters, visible_scenes
from larp.scenes.scenes.story import story_file, story_of
from larp.scenes.scenes.view import SceneView, chances
from larp.scenes.traits.rulesets import systems_on
from larp.scenes.traits.templates import templates_with_traits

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


class SceneSystems(SceneEndpoint):
    readers = Role.REFEREE

    @extend_schema(responses=shapes.SceneSystemSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The systems that are on, with what each asks on opening a scene."""
        systems = [
            {"key": each.key, "name": each.name, "asks": each.system.opening_fields(each.settings)}
            for each in systems_on(self.viewer.campaign)
        ]
        return self.paged(shapes.SceneSystemSerializer, systems)


class SceneList(SceneEndpoint):
    @extend_schema(
        parameters=[shapes.SceneFilterSerializer], responses=shapes.SceneSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        """The scenes that you play in or may referee, newest first."""
        scenes = visible_scenes(self.viewer, **self.filters(shapes.SceneFilterSerializer))
        return self.paged(shapes.SceneSerializer, scenes)

    @extend_schema(request=shapes.NewSceneSerializer, responses={201: shapes.SceneTableSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Open an empty scene. It keeps the system's settings as they are now."""
        body = self.read(shapes.NewSceneSerializer)
        return self.table(self.write(services.open_scene, self.viewer, **body).uuid, 201)


class SceneDetail(SceneEndpoint):
    def get(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """The table as you see it. `offers` and `table_offers` hold every move open to you."""
        return self.table(scene_id)

    @extend_schema(request=shapes.SceneDetailsSerializer)
    def patch(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """Change its title, its dice or whether it is hidden."""
        scene, changes = self.scene(scene_id), self.read(shapes.SceneDetailsSerializer)
        self.write(services.change_scene, self.viewer, scene, changes)
        return self.table(scene_id)


class SceneCandidates(SceneEndpoint):
    readers = Role.REFEREE

    @extend_schema(responses=shapes.SceneCandidatesSerializer)
    def get(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """Whom you may add."""
        loaded = LoadedScene(self.scene(scene_id))
        candidates = {
            "characters": possible_characters(self.viewer, loaded.scene),
            "templates": [each for each, _ in templates_with_traits(self.viewer, loaded.rules)],
            "stock": list(loaded.system.stock_npcs),
            "traits": loaded.rules.trait_fields,
        }
        return Response(shapes.SceneCandidatesSerializer(candidates).data)


class SceneCharacters(SceneEndpoint):
    @extend_schema(request=shapes.SceneCharactersSerializer)
    def post(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """Add characters. Each may be in one open scene of a system at a time."""
        scene, body = self.scene(scene_id), self.read(shapes.SceneCharactersSerializer)
        everyone = self.viewer.campaign.characters.all()
        characters = [named(everyone, each, "characters") for each in body["characters"]]
        self.write(services.add_characters, self.viewer, scene, characters)
        return self.table(scene_id)


class SceneExtras(SceneEndpoint):
    @extend_schema(request=shapes.SceneExtrasSerializer)
    def post(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """Add NPCs who exist only in this scene. Several are numbered."""
        scene, body = self.scene(scene_id), self.read(shapes.SceneExtrasSerializer)
        if "template" in body:
            templates = self.viewer.campaign.npc_templates.all()
            body["template"] = named(templates, body["template"], "template")
        self.write(services.add_extras, self.viewer, scene, **body)
        return self.table(scene_id)


class SceneParticipant(SceneEndpoint):
    @extend_schema(responses={200: shapes.SceneTableSerializer})
    def delete(self, request: Request, slug: str, scene_id: UUID, who: str) -> Response:
        """Take someone out. They keep what has happened to them."""
        self.write(services.remove_participant, self.viewer, self.scene(scene_id), who)
        return self.table(scene_id)


class SceneStory(SceneEndpoint):
    @extend_schema(
        parameters=[shapes.StoryFilterSerializer], responses=shapes.PassageSerializer(many=True)
    )
    def get(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """The story, oldest first."""
        scene, filters = self.scene(scene_id), self.filters(shapes.StoryFilterSerializer)
        return self.paged(shapes.PassageSerializer, story_of(self.viewer, scene, **filters))


class SceneText(SceneEndpoint):
    @extend_schema(responses={(200, "text/plain"): OpenApiTypes.STR})
    def get(self, request: Request, slug: str, scene_id: UUID) -> HttpResponse:
        """The story as a text file, with its dice and arithmetic."""
        return story_file(self.viewer, self.scene(scene_id))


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
