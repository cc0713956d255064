from rest_framework import serializers

from larp.campaign.api.base import StrictSerializer, public_id
from larp.campaign.dice_forms.api import (
    FactSerializer,
    LineSerializer,
    MoveOfferSerializer,
    RulesFieldSerializer,
    faces_field,
    values_field,
)
from larp.scenes.scenes import models
from larp.scenes.scenes.models import Scene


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
