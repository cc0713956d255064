"""Opening, reading, casting and playing scenes, and those that settle a BGA."""

from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, Viewed, named, public_id
from larp.campaign.campaigns.roles import Role
from larp.campaign.dice_forms.api import (
    ChanceSerializer,
    DiceNeededSerializer,
    FactSerializer,
    LineSerializer,
    MoveOfferSerializer,
    RulesFieldSerializer,
    asking_for_dice,
    faces_field,
    values_field,
)
from larp.campaign.downtime.access import get_bga
from larp.scenes.scenes import bgas, models, services
from larp.scenes.scenes.loaded import LoadedScene
from larp.scenes.scenes.models import Scene
from larp.scenes.scenes.queries import get_scene, possible_characters, visible_scenes
from larp.scenes.scenes.story import story_file, story_of
from larp.scenes.scenes.view import SceneView, chances
from larp.scenes.traits.rulesets import systems_on
from larp.scenes.traits.templates import templates_with_traits

LATEST_PASSAGES = 5


def _names() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField())


class SceneSystemSerializer(StrictSerializer):
    key = serializers.CharField()
    name = serializers.CharField()
    asks = RulesFieldSerializer(many=True, help_text="The `values` for opening a scene.")


class SceneDetailsSerializer(StrictSerializer):
    title = serializers.CharField(max_length=models.LONGEST_TITLE)
    dice = serializers.ChoiceField(Scene.DiceMode.values, default=Scene.DiceMode.SERVER.value)
    is_hidden = serializers.BooleanField(default=False, help_text="From its players.")


class NewSceneSerializer(SceneDetailsSerializer):
    system = serializers.CharField(max_length=16, help_text="The key of one that is on.")
    values = values_field()


class SceneSerializer(StrictSerializer):
    id = public_id()
    title = serializers.CharField()
    system = serializers.CharField()
    dice = serializers.ChoiceField(Scene.DiceMode.values)
    is_hidden = serializers.BooleanField()
    is_open = serializers.BooleanField()
    started_at = serializers.DateTimeField()
    closed_at = serializers.DateTimeField(allow_null=True)
    number = serializers.IntegerField(help_text="Of the newest step. Send it back as `after`.")
    stage = serializers.CharField()
    prompt = serializers.CharField(help_text="What play is waiting for.")
    cast = _names()


class PassageSerializer(StrictSerializer):
    """What one step told."""

    number = serializers.IntegerField()
    kind = serializers.CharField(help_text="A move's, or @open, @join, @leave, @say or @close.")
    lines = LineSerializer(many=True)
    speaker = serializers.CharField(help_text="Of narration. Empty for the referee.")
    actor = serializers.CharField(help_text="The member who sent it.")
    at = serializers.DateTimeField()
    dice_were_typed = serializers.BooleanField()
    is_undone = serializers.BooleanField()


class SceneSeatSerializer(StrictSerializer):
    who = serializers.CharField(help_text="Their id in this scene.")
    name = serializers.CharField()
    character = serializers.UUIDField(
        source="character.uuid", allow_null=True, help_text="Null for an extra."
    )
    is_npc = serializers.BooleanField()
    is_own = serializers.BooleanField()
    is_awaited = serializers.BooleanField()
    is_out = serializers.BooleanField(source="card.is_out")
    tags = serializers.ListField(source="card.tags", child=serializers.CharField())
    facts = FactSerializer(source="card.facts", many=True)
    private = FactSerializer(
        source="card.private", many=True, help_text="Only for their player and the referee."
    )
    offers = MoveOfferSerializer(many=True, help_text="The moves that you may make for them now.")


class SceneTableSerializer(SceneSerializer):
    """The scene as you see it."""

    settings = serializers.DictField(help_text="As they were when it opened.")
    is_referee = serializers.BooleanField(source="view.is_referee")
    awaits_referee = serializers.BooleanField(source="view.awaits_referee")
    can_undo = serializers.BooleanField(source="view.can_undo")
    may_narrate = serializers.BooleanField(source="view.may_narrate")
    facts = FactSerializer(source="view.facts", many=True)
    seats = SceneSeatSerializer(source="view.seats", many=True, help_text="In the order of play.")
    table_offers = MoveOfferSerializer(source="view.table_offers", many=True)
    latest = PassageSerializer(many=True, help_text="The end of the story, oldest first.")


class SceneCandidateSerializer(StrictSerializer):
    id = public_id()
    name = serializers.CharField()


class SceneCandidatesSerializer(StrictSerializer):
    characters = SceneCandidateSerializer(many=True)
    templates = SceneCandidateSerializer(many=True)
    stock = _names()
    traits = RulesFieldSerializer(many=True, help_text="What an extra's `traits` may hold.")


class SceneCharactersSerializer(StrictSerializer):
    characters = serializers.ListField(
        child=serializers.UUIDField(), min_length=1, max_length=models.MOST_PRESENT
    )


class SceneExtrasSerializer(StrictSerializer):
    name = serializers.CharField(
        max_length=models.LONGEST_NAME, required=False, help_text="Else the template's or stock's."
    )
    count = serializers.IntegerField(min_value=1, max_value=models.MOST_PRESENT, default=1)
    template = serializers.UUIDField(required=False)
    stock = serializers.CharField(max_length=100, required=False, help_text="A ready-made NPC.")
    traits = values_field("Laid over the template's, the stock NPC's or the defaults.")


class SceneStepSerializer(StrictSerializer):
    after = serializers.IntegerField(min_value=0, help_text="The scene's `number`, as you saw it.")


class SceneMoveSerializer(StrictSerializer):
    who = serializers.CharField(
        max_length=20, allow_blank=True, help_text="An offer's. Empty for the table."
    )
    kind = serializers.CharField(max_length=40)
    values = values_field("By the names in the offer's `asks`. One left out takes its default.")


class SceneActionSerializer(SceneStepSerializer, SceneMoveSerializer):
    faces = faces_field()
    dice = serializers.ChoiceField(
        Scene.DiceMode.values,
        required=False,
        help_text="Real if faces are given, or else the scene's. Only its referee may differ.",
    )


class NarrationSerializer(StrictSerializer):
    text = serializers.CharField(max_length=models.LONGEST_NARRATION)
    who = serializers.CharField(
        max_length=20, required=False, help_text="Else your character, or the referee."
    )


class SceneFilterSerializer(serializers.Serializer[None]):
    is_open = serializers.BooleanField(allow_null=True, default=None)


class StoryFilterSerializer(serializers.Serializer[None]):
    with_undone = serializers.BooleanField(default=False, help_text="For its referee.")


class BgaSceneSerializer(StrictSerializer):
    id = serializers.UUIDField(source="scene.uuid")
    title = serializers.CharField(source="scene.title")
    system = serializers.CharField(source="scene.system")
    is_attached = serializers.BooleanField(help_text="Its story is part of the answer.")


class SceneAttachmentSerializer(StrictSerializer):
    is_attached = serializers.BooleanField()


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

    @extend_schema(responses=SceneSystemSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The systems that are on, with what each asks on opening a scene."""
        systems = [
            {"key": each.key, "name": each.name, "asks": each.system.opening_fields(each.settings)}
            for each in systems_on(self.viewer.campaign)
        ]
        return self.paged(SceneSystemSerializer, systems)


class SceneList(SceneEndpoint):
    @extend_schema(parameters=[SceneFilterSerializer], responses=SceneSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The scenes that you play in or may referee, newest first."""
        scenes = visible_scenes(self.viewer, **self.filters(SceneFilterSerializer))
        return self.paged(SceneSerializer, scenes)

    @extend_schema(request=NewSceneSerializer, responses={201: SceneTableSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Open an empty scene. It keeps the system's settings as they are now."""
        body = self.read(NewSceneSerializer)
        return self.table(self.write(services.open_scene, self.viewer, **body).uuid, 201)


class SceneDetail(SceneEndpoint):
    def get(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """The table as you see it. `offers` and `table_offers` hold every move open to you."""
        return self.table(scene_id)

    @extend_schema(request=SceneDetailsSerializer)
    def patch(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """Change its title, its dice or whether it is hidden."""
        scene, changes = self.scene(scene_id), self.read(SceneDetailsSerializer)
        self.write(services.change_scene, self.viewer, scene, changes)
        return self.table(scene_id)


class SceneCandidates(SceneEndpoint):
    readers = Role.REFEREE

    @extend_schema(responses=SceneCandidatesSerializer)
    def get(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """Whom you may add."""
        loaded = LoadedScene(self.scene(scene_id))
        candidates = {
            "characters": possible_characters(self.viewer, loaded.scene),
            "templates": [each for each, _ in templates_with_traits(self.viewer, loaded.rules)],
            "stock": list(loaded.system.stock_npcs),
            "traits": loaded.rules.trait_fields,
        }
        return Response(SceneCandidatesSerializer(candidates).data)


class SceneCharacters(SceneEndpoint):
    @extend_schema(request=SceneCharactersSerializer)
    def post(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """Add characters. Each may be in one open scene of a system at a time."""
        scene, body = self.scene(scene_id), self.read(SceneCharactersSerializer)
        everyone = self.viewer.campaign.characters.all()
        characters = [named(everyone, each, "characters") for each in body["characters"]]
        self.write(services.add_characters, self.viewer, scene, characters)
        return self.table(scene_id)


class SceneExtras(SceneEndpoint):
    @extend_schema(request=SceneExtrasSerializer)
    def post(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """Add NPCs who exist only in this scene. Several are numbered."""
        scene, body = self.scene(scene_id), self.read(SceneExtrasSerializer)
        if "template" in body:
            templates = self.viewer.campaign.npc_templates.all()
            body["template"] = named(templates, body["template"], "template")
        self.write(services.add_extras, self.viewer, scene, **body)
        return self.table(scene_id)


class SceneParticipant(SceneEndpoint):
    @extend_schema(responses={200: SceneTableSerializer})
    def delete(self, request: Request, slug: str, scene_id: UUID, who: str) -> Response:
        """Take someone out. They keep what has happened to them."""
        self.write(services.remove_participant, self.viewer, self.scene(scene_id), who)
        return self.table(scene_id)


class SceneStory(SceneEndpoint):
    @extend_schema(parameters=[StoryFilterSerializer], responses=PassageSerializer(many=True))
    def get(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """The story, oldest first."""
        scene, filters = self.scene(scene_id), self.filters(StoryFilterSerializer)
        return self.paged(PassageSerializer, story_of(self.viewer, scene, **filters))


class SceneText(SceneEndpoint):
    @extend_schema(responses={(200, "text/plain"): OpenApiTypes.STR})
    def get(self, request: Request, slug: str, scene_id: UUID) -> HttpResponse:
        """The story as a text file, with its dice and arithmetic."""
        return story_file(self.viewer, self.scene(scene_id))


class SceneActions(SceneEndpoint):
    writers = Role.PLAYER

    @extend_schema(
        request=SceneActionSerializer,
        responses={200: SceneTableSerializer, 422: DiceNeededSerializer},
    )
    def post(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """Make a move that is on offer. With real dice, send it until no more are `wanted`."""
        scene, body = self.scene(scene_id), self.read(SceneActionSerializer)
        with asking_for_dice():
            self.write(services.act, self.viewer, scene, **body)
        return self.table(scene_id)


class SceneOdds(SceneEndpoint):
    writers = Role.PLAYER
    takes_operation_id = False
    pagination_class = None  # type: ignore[assignment]

    @extend_schema(request=SceneMoveSerializer, responses=ChanceSerializer(many=True))
    def post(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """The exact odds of a move with these values. It changes nothing."""
        scene, body = self.scene(scene_id), self.read(SceneMoveSerializer)
        return Response(ChanceSerializer(chances(self.viewer, scene, **body), many=True).data)


class SceneNarration(SceneEndpoint):
    writers = Role.PLAYER

    @extend_schema(request=NarrationSerializer)
    def post(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """Add your own words to the story."""
        scene, body = self.scene(scene_id), self.read(NarrationSerializer)
        self.write(services.narrate, self.viewer, scene, **body)
        return self.table(scene_id)


class SceneUndo(SceneEndpoint):
    @extend_schema(request=SceneStepSerializer)
    def post(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """Take back the last step that stands, be it a death or the closing."""
        scene, body = self.scene(scene_id), self.read(SceneStepSerializer)
        self.write(services.undo, self.viewer, scene, **body)
        return self.table(scene_id)


class SceneClosing(SceneEndpoint):
    @extend_schema(request=SceneStepSerializer)
    def post(self, request: Request, slug: str, scene_id: UUID) -> Response:
        """Close the scene. Its characters begin to heal."""
        scene, body = self.scene(scene_id), self.read(SceneStepSerializer)
        self.write(services.close_scene, self.viewer, scene, **body)
        return self.table(scene_id)


class BgaScenes(SceneEndpoint):
    writers = Role.STAFF

    @extend_schema(responses=BgaSceneSerializer(many=True))
    def get(self, request: Request, slug: str, bga_id: UUID) -> Response:
        """A BGA's scenes. Its player is shown those that are attached, once it is released."""
        links = bgas.scenes_of(self.viewer, get_bga(self.viewer, bga_id))
        return self.paged(BgaSceneSerializer, links)

    @extend_schema(request=NewSceneSerializer, responses={201: SceneTableSerializer})
    def post(self, request: Request, slug: str, bga_id: UUID) -> Response:
        """Open a scene with the BGA's character in it. A hidden one is revealed on release."""
        bga, body = get_bga(self.viewer, bga_id), self.read(NewSceneSerializer)
        return self.table(self.write(bgas.open_scene_for, self.viewer, bga, **body).uuid, 201)


class BgaScene(SceneEndpoint):
    writers = Role.STAFF

    @extend_schema(responses=PassageSerializer(many=True))
    def get(self, request: Request, slug: str, bga_id: UUID, scene_id: UUID) -> Response:
        """The story of one of a BGA's scenes."""
        story = bgas.attached_story(self.viewer, get_bga(self.viewer, bga_id), scene_id)
        return self.paged(PassageSerializer, story)

    @extend_schema(request=SceneAttachmentSerializer, responses={204: None})
    def post(self, request: Request, slug: str, bga_id: UUID, scene_id: UUID) -> Response:
        """Attach a scene's story to the answer, or take it off."""
        bga, scene = get_bga(self.viewer, bga_id), self.scene(scene_id)
        body = self.read(SceneAttachmentSerializer)
        self.write(bgas.attach_scene, self.viewer, bga, scene, **body)
        return Response(status=204)
