from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from larp.campaign.api.base import StrictSerializer, public_id
from larp.campaign.dice_forms.api import (
    FactSerializer,
    HarmSerializer,
    LineSerializer,
    MoveOfferSerializer,
    RulesFieldSerializer,
    faces_field,
    revision_seen,
    values_field,
)
from larp.scenes.traits.care import care_offers, lines_of
from larp.scenes.traits.models import Care
from larp.scenes.traits.summaries import TraitSummary


class DiceSystemSerializer(StrictSerializer):
    key = serializers.CharField()
    name = serializers.CharField()
    summary = serializers.CharField(source="system.summary")
    is_on = serializers.BooleanField()
    settings = serializers.DictField(help_text="Every house number and variant, by name.")
    revision = serializers.IntegerField(source="ruleset.revision")
    setting_fields = RulesFieldSerializer(source="system.settings", many=True)
    trait_fields = RulesFieldSerializer(many=True, help_text="Under the present settings.")


class DiceSystemChangeSerializer(StrictSerializer):
    is_on = serializers.BooleanField(required=False)
    settings = serializers.DictField(required=False, help_text="Only those named change.")
    revision = revision_seen()


class CharacterTraitsSerializer(StrictSerializer):
    """A character in one system, healed up to the present."""

    system = serializers.CharField(source="rules.key")
    traits = serializers.DictField(source="person.traits")
    has_traits = serializers.BooleanField(help_text="If not, `traits` are the defaults.")
    is_in_scene = serializers.BooleanField()
    traits_revision = serializers.IntegerField(
        source="profile.traits_revision", help_text="Send it as `revision` when changing traits."
    )
    revision = serializers.IntegerField(source="profile.revision", help_text="Send it with care.")
    facts = FactSerializer(many=True)
    harms = HarmSerializer(many=True)
    care = serializers.SerializerMethodField(help_text="The moves that you may make for them now.")

    @extend_schema_field(MoveOfferSerializer(many=True))
    def get_care(self, trait_summary: TraitSummary) -> Any:
        return MoveOfferSerializer(
            care_offers(self.context["viewer"], trait_summary), many=True
        ).data


class TraitsChangeSerializer(StrictSerializer):
    traits = serializers.DictField(required=False, help_text="Only those named change.")
    revision = revision_seen()


class TemplateTraitsSerializer(StrictSerializer):
    traits = serializers.DictField()
    revision = serializers.IntegerField()


class CareChoiceSerializer(StrictSerializer):
    kind = serializers.CharField(max_length=20)
    values = values_field()


class CareRequestSerializer(CareChoiceSerializer):
    dice = serializers.ChoiceField(
        ["server", "real"], required=False, help_text="By default `real` if faces are given."
    )
    faces = faces_field()
    revision = revision_seen()


class ClearConditionSerializer(StrictSerializer):
    revision = revision_seen()


class CareSerializer(StrictSerializer):
    id = public_id()
    at = serializers.DateTimeField()
    story_date = serializers.DateField(help_text="Campaign time.")
    actor = serializers.CharField(source="actor.name")
    kind = serializers.CharField(help_text="A move's kind, `@clear`, `@rewind` or `@undo`.")
    label = serializers.CharField()  # type: ignore[assignment]
    values = serializers.DictField()
    faces = serializers.ListField(child=serializers.IntegerField())
    dice_were_typed = serializers.BooleanField(source="is_typed")
    is_undone = serializers.BooleanField()
    lines = serializers.SerializerMethodField()

    @extend_schema_field(LineSerializer(many=True))
    def get_lines(self, care: Care) -> Any:
        return LineSerializer(lines_of(care), many=True).data


class HarmedCharacterSerializer(StrictSerializer):
    character = serializers.UUIDField(source="character.uuid")
    name = serializers.CharField(source="character.name")
    system = serializers.CharField(source="rules.key")
    harms = HarmSerializer(many=True)


class AwaitedRulingSerializer(StrictSerializer):
    character = serializers.UUIDField(source="character.uuid")
    name = serializers.CharField(source="character.name")
    system = serializers.CharField(source="rules.key")
    text = serializers.CharField(source="awaited.text")
    kind = serializers.CharField(
        source="awaited.kind", help_text="The care that settles it. Empty if there is a choice."
    )


class SavedAheadSerializer(StrictSerializer):
    """How many characters have harm that is dated after the present."""

    free = serializers.IntegerField()
    in_scenes = serializers.IntegerField(help_text="Theirs can be taken back once they leave.")
