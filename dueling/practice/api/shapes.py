from rest_framework import serializers

from dueling.duels.api.shapes import STATUSES, BoardShape
from dueling.duels.seats import DRAWS_ON
from dueling.duels.sides import SIDES
from dueling.engine import LEVELS
from dueling.practice.choices import COLOURS, GRIMOIRES, LARGEST_POOL, USUAL_POOL
from dueling.practice.models import Practice
from dueling.rules.duelist import MOST_FORMULAS
from larp.campaign.api.base import StrictSerializer, public_id


def _pool(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0, max_value=LARGEST_POOL, required=False, help_text=help_text
    )


def _codes(help_text: str) -> serializers.ListField:
    code = serializers.CharField(max_length=4)
    return serializers.ListField(
        child=code, max_length=MOST_FORMULAS, required=False, help_text=help_text
    )


class NewPracticeSerializer(StrictSerializer):
    character = serializers.UUIDField(
        required=False, help_text="One of your own. Else you have the common formulas."
    )
    draws_on = serializers.ChoiceField(DRAWS_ON, required=False, help_text="Else the larger.")
    level = serializers.ChoiceField(LEVELS, default="novice")
    tradition = serializers.CharField(default="arcane", help_text="A tradition's key.")
    colour = serializers.ChoiceField(COLOURS, default="white", help_text="Yours.")
    pool = _pool(f"Before any base pool. Else your character's, or {USUAL_POOL} with none.")
    partner_pool = _pool("Before any base pool. Else the same as yours.")
    partner_grimoire = serializers.ChoiceField(list(GRIMOIRES), default="common")
    formulas = _codes("Staff only: codes to add to your hand.")
    partner_formulas = _codes("Staff only: codes to add to the partner's.")


class PracticeSummarySerializer(StrictSerializer):
    id = public_id()
    name = serializers.CharField(help_text="Whom you play as.")
    level = serializers.ChoiceField(LEVELS)
    partner = serializers.ChoiceField(list(SIDES), source="partner_side")
    tradition = serializers.CharField()
    status = serializers.ChoiceField(STATUSES)
    winner = serializers.SerializerMethodField()
    started_at = serializers.DateTimeField()

    def get_winner(self, practice: Practice) -> str | None:
        return practice.winner or None


class PracticeSeatSerializer(StrictSerializer):
    name = serializers.CharField()
    pool = serializers.IntegerField()
    pool_left = serializers.IntegerField()


class PracticeSerializer(BoardShape):
    white = PracticeSeatSerializer()
    black = PracticeSeatSerializer()
    level = serializers.ChoiceField(LEVELS)
    partner = serializers.ChoiceField(list(SIDES), help_text="The side that the engine plays.")
    is_thinking = serializers.BooleanField(help_text="Ask again for the partner's reply.")
    real_duel = serializers.UUIDField(
        allow_null=True, help_text="A running duel of yours. Practice waits until it ends."
    )
    can_take_back = serializers.BooleanField()
