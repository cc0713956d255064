from collections.abc import Sequence
from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larp.campaign.api.base import (
    CampaignEndpoint,
    StrictModelSerializer,
    StrictSerializer,
    field_from,
    named,
)
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters import roster
from larp.campaign.characters.cabals import cabal_of, visible_cabals
from larp.campaign.characters.models import DETAILS, Character
from larp.campaign.characters.queries import get_character, plays, visible_characters
from larp.campaign.characters.roster import MOST_BONES_OR_MANA
from larp.campaign.events.days import current_day
from larp.campaign.fields.api.lists import LIST_PARAMETERS, narrowed
from larp.campaign.fields.queries import Answers, listed_fields
from larp.campaign.ledger.balances import Balances, balances_of_all, spendable
from larp.campaign.ledger.models import BONES, FULL_MANA
from larp.campaign.people.api import namesake_field
from larp.campaign.people.members import visible_members


class BalanceSerializer(StrictSerializer):
    total = serializers.IntegerField()
    limit = serializers.IntegerField(allow_null=True, help_text="Null for a lasting pool.")
    available = serializers.IntegerField(help_text="For Fatigue, the available bones.")
    carries_over = serializers.BooleanField(help_text="Whether a curse keeps it from refreshing.")


def pool_total_field() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=MOST_BONES_OR_MANA, required=False)


class CharacterSerializer(StrictModelSerializer):
    id = serializers.UUIDField(read_only=True)
    player = serializers.UUIDField(
        required=False, allow_null=True, help_text="A member's id. Null for an NPC."
    )
    player_name = serializers.CharField(read_only=True, allow_null=True)
    new_player = field_from(
        Member, "name", required=False, write_only=True, help_text="A name, in place of `player`."
    )
    is_namesake = namesake_field()
    cabal = serializers.UUIDField(
        required=False, allow_null=True, help_text="Null also if it is secret from you."
    )
    bones = pool_total_field()
    full_mana = pool_total_field()
    pools = serializers.DictField(
        child=BalanceSerializer(), read_only=True, help_text="What they can spend, by pool key."
    )
    field_values = serializers.DictField(
        child=serializers.JSONField(),
        read_only=True,
        help_text="By field id, their own and their player's. None is private or empty.",
    )

    class Meta:
        model = Character
        fields = ["id", "name", "player", "player_name", "new_player", "caster", "cabal"]
        fields += [
            "may_lead",
            "status",
            "bones",
            "full_mana",
            "pools",
            "is_namesake",
            "field_values",
        ]
        fields = list(dict.fromkeys([*fields, *DETAILS]))
        extra_kwargs = {
            "may_lead": {"help_text": "In rituals."},
            "player_notes": {"help_text": "Shown to their player and to staff."},
            "staff_notes": {"help_text": "Shown to staff alone."},
        }


def _sheet(viewer: Viewer, character: Character, balances: Balances) -> dict[str, object]:
    sheet = {name: getattr(character, name) for name in DETAILS} | {
        "id": character.uuid,
        "player": character.player.uuid if character.player else None,
        "player_name": character.player.name if character.player else None,
        "cabal": cabal.uuid if (cabal := cabal_of(viewer, character)) else None,
        "bones": balances[BONES].total,
        "full_mana": balances[FULL_MANA].total,
        "pools": {
            each.pool.key: each
            for each in spendable(character, balances, with_hidden=viewer.is_staff)
        },
    }
    if not viewer.is_staff:
        del sheet["staff_notes"]
        if not plays(viewer, character):
            del sheet["player_notes"]
    return sheet


class _Characters(CampaignEndpoint):
    serializer_class = CharacterSerializer
    readers = Role.PLAYER

    def sheets(self, characters: Sequence[Character]) -> list[Any]:
        balances = balances_of_all(characters, current_day(self.viewer.campaign))
        fields = [each for each in listed_fields(self.viewer) if not each.is_private]
        answers = Answers(fields, characters)
        sheets = [
            _sheet(self.viewer, each, balances[each.pk]) | {"field_values": answers.to_json(each)}
            for each in characters
        ]
        return list(CharacterSerializer(sheets, many=True).data)

    def read_values(self) -> dict[str, Any]:
        values = self.read(CharacterSerializer)
        if values.get("player"):
            values["player"] = named(visible_members(self.viewer), values["player"], "player")
        if values.get("cabal"):
            values["cabal"] = named(visible_cabals(self.viewer), values["cabal"], "cabal")
        return values


class CharacterList(_Characters):
    writers = Role.STAFF

    @extend_schema(
        parameters=[
            OpenApiParameter("q", description="Part of a character's or player's name."),
            *LIST_PARAMETERS,
        ],
        responses=CharacterSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        """The sheets that you may see: your own, those of duelists for a referee, all for staff."""
        characters = visible_characters(self.viewer, request.query_params.get("q", ""))
        characters = narrowed(request, self.viewer, characters)
        return self.get_paginated_response(self.sheets(self.page_of(characters)))

    @extend_schema(responses={201: CharacterSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Create a character."""
        character = self.write(roster.enrol_character, self.viewer, self.read_values())
        return Response(self.sheets([character])[0], status=201)


class CharacterDetail(_Characters):
    writers = Role.PLAYER

    def get(self, request: Request, slug: str, character_id: UUID) -> Response:
        """One sheet."""
        return Response(self.sheets([get_character(self.viewer, character_id)])[0])

    def patch(self, request: Request, slug: str, character_id: UUID) -> Response:
        """Edit a character. Its player may change `player_notes`; all else takes staff."""
        character = get_character(self.viewer, character_id)
        character = self.write(roster.edit_character, self.viewer, character, self.read_values())
        return Response(self.sheets([character])[0])
