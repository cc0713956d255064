from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import CampaignEndpoint, KeyField, StrictSerializer, named
from larp.campaign.campaigns.roles import Role
from larp.campaign.characters.queries import get_character
from larp.campaign.learning.api import AbilitySerializer
from larp.campaign.learning.queries import readable
from larp.campaign.ledger.api.entries import EntrySerializer
from larp.campaign.spells.models import HIGHEST_COST, Spell, spell_pools
from larp.campaign.spells.services import cast_spell


@extend_schema_field(str)
class SpellPoolField(KeyField):
    def get_queryset(self) -> Any:
        return spell_pools(self.context["view"].viewer.campaign)


class SpellSerializer(AbilitySerializer):
    pool = SpellPoolField(slug_field="key", help_text="The key of the pool that pays, as `mana`.")

    class Meta:
        model = Spell
        fields = ["id", *Spell.CARD, "note", "withdraw"]


class SpellCastSerializer(StrictSerializer):
    spell = serializers.UUIDField()
    cost = serializers.IntegerField(
        min_value=0,
        max_value=HIGHEST_COST,
        required=False,
        help_text="The cost that you showed. Any other is `cost_changed`.",
    )


class SpellCasts(CampaignEndpoint):
    writers = Role.PLAYER

    @extend_schema(request=SpellCastSerializer, responses={201: EntrySerializer})
    def post(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Cast a spell that the character knows. It is a spend, and is undone as one."""
        character, body = get_character(self.viewer, character_id), self.read(SpellCastSerializer)
        body["spell"] = named(readable(self.viewer, Spell), body["spell"], "spell")
        entry = self.write(cast_spell, self.viewer, character, **body)
        return Response(EntrySerializer(entry).data, status=201)
