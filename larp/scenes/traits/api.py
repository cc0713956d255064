"""Traits, harm and care, the dice systems' settings, and templates' traits.

Players reach their own characters', and referees anyone's.
"""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, StrictSerializer, public_id
from larp.campaign.campaigns.roles import Role
from larp.campaign.dice_forms.api import (
    ChanceSerializer,
    DiceNeededSerializer,
    FactSerializer,
    HarmSerializer,
    LineSerializer,
    MoveOfferSerializer,
    RulesFieldSerializer,
    asking_for_dice,
    faces_field,
    revision_seen,
    values_field,
)
from larp.campaign.events.days import current_day
from larp.campaign.npcs.services import get_template
from larp.scenes.traits import care, rulesets
from larp.scenes.traits.access import get_subject
from larp.scenes.traits.care import care_offers, lines_of
from larp.scenes.traits.clock_corrections import rewind_harm, saved_ahead
from larp.scenes.traits.edits import set_template_traits, set_traits
from larp.scenes.traits.models import Care
from larp.scenes.traits.pending_rulings import awaited_rulings
from larp.scenes.traits.summaries import (
    TraitSummary,
    harmed,
    trait_summaries_of,
    trait_summary_at,
)
from larp.scenes.traits.templates import template_traits, traits_row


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


class _OfCharacter(CampaignEndpoint):
    readers = writers = Role.PLAYER


class TraitsList(_OfCharacter):
    @extend_schema(responses=CharacterTraitsSerializer(many=True))
    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Their traits and harm in each system that is on."""
        character, today = get_subject(self.viewer, character_id), current_day(self.viewer.campaign)
        page = self.page_of(trait_summaries_of(self.viewer, character, today))
        shown = CharacterTraitsSerializer(page, many=True, context={"viewer": self.viewer})
        return self.get_paginated_response(shown.data)


class TraitsDetail(_OfCharacter):
    serializer_class = CharacterTraitsSerializer
    writers = Role.REFEREE

    def get(self, request: Request, slug: str, character_id: UUID, system_key: str) -> Response:
        """Their traits and harm in one system, and the care that you may give them."""
        trait_summary = trait_summary_at(self.viewer, character_id, system_key)
        return Response(
            CharacterTraitsSerializer(trait_summary, context={"viewer": self.viewer}).data
        )

    @extend_schema(request=TraitsChangeSerializer, responses=CharacterTraitsSerializer)
    def patch(self, request: Request, slug: str, character_id: UUID, system_key: str) -> Response:
        """Change traits. A referee may for someone in an open scene, or with no traits yet."""
        character = get_subject(self.viewer, character_id)
        body = self.read(TraitsChangeSerializer)
        body.setdefault("traits", {})
        self.write(set_traits, self.viewer, character, system_key, **body)
        return self.get(request, slug, character_id, system_key)


class CareList(_OfCharacter):
    @extend_schema(responses=CareSerializer(many=True))
    def get(self, request: Request, slug: str, character_id: UUID, system_key: str) -> Response:
        """What has been done for them between scenes, newest first."""
        return self.paged(
            CareSerializer, care.history_of(trait_summary_at(self.viewer, character_id, system_key))
        )

    @extend_schema(
        request=CareRequestSerializer, responses={201: CareSerializer, 422: DiceNeededSerializer}
    )
    def post(self, request: Request, slug: str, character_id: UUID, system_key: str) -> Response:
        """Make one of the moves listed under `care` in their traits."""
        character, body = get_subject(self.viewer, character_id), self.read(CareRequestSerializer)
        typed = body.pop("dice", "real" if body.get("faces") else "server") == "real"
        with asking_for_dice():
            entry = self.write(
                care.take_care, self.viewer, character, system_key, typed=typed, **body
            )
        return Response(CareSerializer(entry).data, status=201)


class CareOdds(_OfCharacter):
    pagination_class = None  # type: ignore[assignment]

    @extend_schema(request=CareChoiceSerializer, responses=ChanceSerializer(many=True))
    def post(self, request: Request, slug: str, character_id: UUID, system_key: str) -> Response:
        """The exact odds of a move with these values. It changes nothing."""
        trait_summary = trait_summary_at(self.viewer, character_id, system_key)
        chances = care.care_chances(self.viewer, trait_summary, **self.read(CareChoiceSerializer))
        return Response(ChanceSerializer(chances, many=True).data)


class CareUndo(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(request=None, responses={201: CareSerializer})
    def post(
        self, request: Request, slug: str, character_id: UUID, system_key: str, care_id: UUID
    ) -> Response:
        """Undo the latest entry that still stands, if nothing has changed them since."""
        character = get_subject(self.viewer, character_id)
        entry = self.write(care.undo_care, self.viewer, character, system_key, care_id)
        return Response(CareSerializer(entry).data, status=201)


class ConditionClear(CampaignEndpoint):
    writers = Role.STAFF

    @extend_schema(request=ClearConditionSerializer, responses={201: CareSerializer})
    def post(self, request: Request, slug: str, character_id: UUID, system_key: str) -> Response:
        """Wipe all that they carry from scene to scene in this system. Traits stay."""
        character = get_subject(self.viewer, character_id)
        body = self.read(ClearConditionSerializer)
        entry = self.write(care.clear_condition, self.viewer, character, system_key, **body)
        return Response(CareSerializer(entry).data, status=201)


class SystemList(CampaignEndpoint):
    readers = Role.PLAYER

    @extend_schema(responses=DiceSystemSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The dice systems that are on. An organiser sees those that are off too."""
        listed = rulesets.all_rules if self.viewer.is_organiser else rulesets.systems_on
        return self.paged(DiceSystemSerializer, listed(self.viewer.campaign))


class SystemDetail(CampaignEndpoint):
    @extend_schema(request=DiceSystemChangeSerializer, responses=DiceSystemSerializer)
    def patch(self, request: Request, slug: str, system_key: str) -> Response:
        """Switch a system on or off, or change its settings. Open scenes keep theirs."""
        changes = self.read(DiceSystemChangeSerializer)
        ruleset = self.write(rulesets.set_rules, self.viewer, system_key, **changes)
        return Response(DiceSystemSerializer(rulesets.Rules(ruleset)).data)


class TemplateTraitsDetail(CampaignEndpoint):
    serializer_class = TemplateTraitsSerializer
    readers, writers = Role.REFEREE, Role.STAFF

    def get(self, request: Request, slug: str, template_id: UUID, system_key: str) -> Response:
        """An NPC template's traits in one system."""
        rules = rulesets.get_rules(self.viewer.campaign, system_key)
        template, traits = template_traits(self.viewer, rules, template_id)
        return Response({"traits": traits, "revision": traits_row(template, rules).revision})

    @extend_schema(request=TraitsChangeSerializer, responses=TemplateTraitsSerializer)
    def patch(self, request: Request, slug: str, template_id: UUID, system_key: str) -> Response:
        """Change them. NPCs that are already stamped stay as they are."""
        template = get_template(self.viewer, template_id)
        body = self.read(TraitsChangeSerializer)
        body.setdefault("traits", {})
        self.write(set_template_traits, self.viewer, template, system_key, **body)
        return self.get(request, slug, template_id, system_key)


class HarmList(CampaignEndpoint):
    readers = Role.REFEREE

    @extend_schema(responses=HarmedCharacterSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Every active character's lasting harm, with the payoffs that are hoped for."""
        systems = rulesets.systems_on(self.viewer.campaign)
        trait_summaries = [each for rules in systems for each in harmed(self.viewer, rules)]
        return self.paged(HarmedCharacterSerializer, trait_summaries)


class AwaitedRulingList(CampaignEndpoint):
    readers = Role.REFEREE

    @extend_schema(responses=AwaitedRulingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """What players' characters wait for you to rule on, between scenes."""
        return self.paged(AwaitedRulingSerializer, awaited_rulings(self.viewer))


class HarmRewind(CampaignEndpoint):
    serializer_class = SavedAheadSerializer
    readers = writers = Role.STAFF

    def get(self, request: Request, slug: str) -> Response:
        """Whether harm was saved at a later campaign time than the present."""
        return Response(SavedAheadSerializer(saved_ahead(self.viewer)).data)

    @extend_schema(request=None)
    def post(self, request: Request, slug: str) -> Response:
        """Take the present as right, and take back what the later days healed."""
        self.write(rewind_harm, self.viewer)
        return self.get(request, slug)
