"""What the arena answers with before a battle: challenges, teams and terms."""

from rest_framework import serializers

from larp.arena.battles.api.bodies import BattleTermsSerializer, LineupSerializer
from larp.arena.battles.api.shapes import BattleCardSerializer
from larp.arena.battles.models import BattleChallenge
from larp.campaign.api.base import StrictSerializer, public_id


class BattlePartySerializer(StrictSerializer):
    id = serializers.UUIDField(source="character.uuid")
    name = serializers.CharField(source="character.name")
    has_accepted = serializers.BooleanField()
    is_yours = serializers.BooleanField()
    lineup = LineupSerializer(allow_null=True, help_text="Null where it is a secret.")


class BattleChallengeSerializer(StrictSerializer):
    id = public_id()
    state = serializers.ChoiceField(BattleChallenge.State.values)
    terms = BattleTermsSerializer()
    is_shared = serializers.BooleanField()
    version = serializers.CharField(help_text="Send it back to accept these terms.")
    parties = BattlePartySerializer(source="view", many=True, help_text="The challenger first.")
    battle = serializers.UUIDField(source="battle.uuid", allow_null=True)
    topic = serializers.CharField()
    issued_at = serializers.DateTimeField()


class ArenaMusterSerializer(StrictSerializer):
    cards = serializers.DictField(child=BattleCardSerializer(), help_text="By id.")
    runes = serializers.ListField(child=serializers.CharField(), help_text="A key for each copy.")
    suggested = LineupSerializer()


class ArenaNameSerializer(StrictSerializer):
    id = public_id()
    name = serializers.CharField()


class ArenaChoicesSerializer(StrictSerializer):
    rules = serializers.DictField(child=serializers.CharField(), help_text="Names, by key.")
    modes = serializers.DictField(child=serializers.CharField())
    boards = serializers.DictField(child=serializers.CharField())
    budget = serializers.IntegerField(help_text="The usual one.")
    characters = ArenaNameSerializer(many=True, help_text="Those whom you may field.")
    opponents = ArenaNameSerializer(many=True)
