"""What the stables' endpoints share. A fighter's serializer takes an `Entry`."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from larp.arena.stables.house import require_arena
from larp.arena.stables.models import LONGEST_NAME
from larp.campaign.api.base import CampaignEndpoint, StrictSerializer
from larp.campaign.campaigns.roles import Role


class ArenaEndpoint(CampaignEndpoint):
    """An endpoint that does not exist while the campaign's arena is off."""

    readers = writers = Role.PLAYER

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        require_arena(self.viewer.campaign)


class StableCardSerializer(StrictSerializer):
    title = serializers.CharField()
    hp = serializers.IntegerField()
    move = serializers.IntegerField(help_text="Cells, or for a Classic fighter movement points.")
    init = serializers.IntegerField()
    attack = serializers.IntegerField()
    defence = serializers.IntegerField()
    range = serializers.IntegerField()
    damage = serializers.IntegerField(help_text="A number of d6s.")
    rolls_up = serializers.BooleanField()


class StableBogleCardSerializer(StableCardSerializer):
    level = serializers.IntegerField(help_text="Also its cost in points.")


class StableClassicCardSerializer(StableCardSerializer):
    con = serializers.IntegerField()
    dex = serializers.IntegerField()
    armour = serializers.IntegerField(help_text="Taken off each hit.")
    attack_cost = serializers.IntegerField()
    gear = serializers.ListField(child=serializers.CharField(), help_text="What is equipped.")


class StableFighterSerializer(StrictSerializer):
    id = serializers.UUIDField()
    name = serializers.CharField(source="row.name")
    is_retired = serializers.BooleanField(source="row.is_retired")
    experience = serializers.IntegerField(source="row.experience")
    battles = serializers.IntegerField(source="row.battles")
    wins = serializers.IntegerField(source="row.wins")
    knockouts_dealt = serializers.IntegerField(source="row.knockouts_dealt")
    knockouts_suffered = serializers.IntegerField(source="row.knockouts_suffered")


class StableBogleSerializer(StableFighterSerializer):
    type = serializers.CharField(source="type.key")
    look = serializers.CharField(source="type.look")
    card = StableBogleCardSerializer()
    next_level_at = serializers.IntegerField(allow_null=True, help_text="In experience.")
    next_card = StableBogleCardSerializer(allow_null=True)


class StableClassicSerializer(StableFighterSerializer):
    race = serializers.CharField(source="row.race")
    calling = serializers.CharField(source="row.calling", help_text="Its class.")
    coins = serializers.IntegerField(source="row.coins")
    raises_left = serializers.IntegerField(help_text="Points of Con or Dex that it may train.")
    card = StableClassicCardSerializer()


class FighterChangeSerializer(StrictSerializer):
    name = serializers.CharField(max_length=LONGEST_NAME, required=False)
    is_retired = serializers.BooleanField(required=False)
