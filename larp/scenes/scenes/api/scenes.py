"""Opening, reading and casting scenes."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import named
from larp.campaign.campaigns.roles import Role
from larp.scenes.scenes import services
from larp.scenes.scenes.api import shapes
from larp.scenes.scenes.api.base import SceneEndpoint
from larp.scenes.scenes.loaded import LoadedScene
from larp.scenes.scenes.queries import possible_characters, visible_scenes
from larp.scenes.scenes.story import story_of, story_text
from larp.scenes.traits.rulesets import systems_on
from larp.scenes.traits.templates import templates_with_traits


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
        scene = self.scene(scene_id)
        name = f"{slugify(scene.title, allow_unicode=True) or 'scene'}.txt"
        return HttpResponse(
            story_text(self.viewer, scene),
            content_type="text/plain; charset=utf-8",
            headers={"Content-Disposition": content_disposition_header(True, name)},
        )
