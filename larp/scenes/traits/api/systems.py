"""Dice systems' settings, templates' traits, and everyone's harm."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint
from larp.campaign.campaigns.roles import Role
from larp.campaign.npcs.services import get_template
from larp.scenes.traits import rulesets
from larp.scenes.traits.api.shapes import (
    AwaitedRulingSerializer,
    DiceSystemChangeSerializer,
    DiceSystemSerializer,
    HarmedCharacterSerializer,
    SavedAheadSerializer,
    TemplateTraitsSerializer,
    TraitsChangeSerializer,
)
from larp.scenes.traits.clock_corrections import rewind_harm, saved_ahead
from larp.scenes.traits.edits import set_template_traits
from larp.scenes.traits.pending_rulings import awaited_rulings
from larp.scenes.traits.summaries import harmed
from larp.scenes.traits.templates import template_traits, traits_row


class SystemList(CampaignEndpoint):
    serializer_class = DiceSystemSerializer
    readers = Role.PLAYER

    @extend_schema(responses=DiceSystemSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The dice systems that are on. An organiser sees those that are off too."""
        listed = rulesets.all_rules if self.viewer.is_organiser else rulesets.systems_on
        return self.paged(DiceSystemSerializer, listed(self.viewer.campaign))


class SystemDetail(CampaignEndpoint):
    serializer_class = DiceSystemSerializer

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
    serializer_class = HarmedCharacterSerializer
    readers = Role.REFEREE

    @extend_schema(responses=HarmedCharacterSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Every active character's lasting harm, with the payoffs that are hoped for."""
        systems = rulesets.systems_on(self.viewer.campaign)
        trait_summaries = [each for rules in systems for each in harmed(self.viewer, rules)]
        return self.paged(HarmedCharacterSerializer, trait_summaries)


class AwaitedRulingList(CampaignEndpoint):
    serializer_class = AwaitedRulingSerializer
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
